import { readdirSync, readFileSync } from 'node:fs'
import { join, parse } from 'node:path'
import sharp from 'sharp'
import { dot, unit } from '#shared/vectors.ts'
import { squarePixels } from '../../src-main/features/catalogue/imaging.ts'
import { mainPicture } from '../../src-main/features/catalogue/pictures.ts'
import { encoderTasks } from '../../src-main/features/recognise/model-tasks.ts'
import { vectorOf } from '../../src-main/features/recognise/stored.ts'
import { modelOf, standardFor } from '../../src-main/ml/runtime/models.ts'
import { openProject } from '../../src-main/project/project.ts'
import { makeFolder } from '../support/folders.ts'
import { data, docent, env, peer, printTable, python, timed } from './setting.ts'

const [TIMED, EXACT] = [500, 32]

function peerVectors(folder, pictures) {
  const printed = peer('embed.py', 'siglip', folder.path('peer.npz'), pictures)
  const dump =
    'import json, sys, numpy; z = numpy.load(sys.argv[1]); print(json.dumps(dict(zip(z["ids"], z["vectors"].tolist()))))'
  const vectors = JSON.parse(python('-c', dump, folder.path('peer.npz')))
  return {
    of: (name) => unit(Float32Array.from(vectors[parse(name).name])),
    milliseconds: Number(/(\d+) ms each/.exec(printed)[1]),
  }
}

/** The peer is given squares that are already the model's size, saved without loss, so both see the same pixels. */
async function exactCosines(folder, names, modelFolder) {
  const squares = await Promise.all(names.map((name) => squarePixels(folder.path('pictures', name), 224)))
  const raw = { width: 224, height: 224, channels: 3 }
  for (const [at, name] of names.entries())
    folder.write(join('squares', name), await sharp(squares[at], { raw }).png().toBuffer())
  const theirs = peerVectors(folder, folder.path('squares'))
  const ours = await encoderTasks.embedPictures(
    { folder: modelFolder, device: 'cpu', precision: 'fp32' },
    Buffer.concat(squares),
  )
  return ours.map((vector, at) => dot(vector, theirs.of(names[at])))
}

export async function vectors() {
  const folder = makeFolder()
  const names = readdirSync(data('paintings/images')).slice(0, TIMED)
  for (const name of names) folder.write(join('pictures', name), readFileSync(data('paintings/images', name)))
  await docent('models', 'download')
  await docent('init', folder.path('P.docent'))
  await docent('import', folder.path('P.docent'), folder.path('pictures'))

  const theirs = peerVectors(folder, folder.path('pictures'))
  const ours = await timed('analyse', folder.path('P.docent'), '--only', 'vectors')
  const milliseconds = (1000 * ours.seconds) / TIMED
  const model = modelOf({ modelsFolder: env.DOCENT_MODELS }, standardFor)
  const project = openProject(folder.path('P.docent'), null)
  const quick = names.map((name) =>
    dot(vectorOf(project, model.id, mainPicture(project.db, name).hash), theirs.of(name)),
  )
  const exact = await exactCosines(folder, names.slice(0, EXACT), model.folder)
  project.close()
  folder.remove()

  const figures = {
    [`Least cosine, fp32, same pixels (${EXACT})`]: Math.min(...exact).toFixed(6),
    [`Mean cosine, 8-bit, from the file (${TIMED})`]: (quick.reduce((a, b) => a + b) / TIMED).toFixed(4),
    'Least cosine, 8-bit, from the file': Math.min(...quick).toFixed(4),
    'Milliseconds a picture, Docent / PyTorch': `${milliseconds.toFixed(0)} / ${theirs.milliseconds}`,
    'Speed, as a multiple of PyTorch’s': (theirs.milliseconds / milliseconds).toFixed(2),
    'Peak memory of engine and worker, MB': ours.megabytes.toFixed(0),
  }
  printTable(Object.entries(figures).map(([Figure, Value]) => ({ Figure, Value })))
}
