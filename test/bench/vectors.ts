import { readFileSync } from 'node:fs'
import { basename, join, parse } from 'node:path'
import sharp from 'sharp'
import { formatFigureValue } from '#shared/training-report.ts'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { locateModel, standardModelEntry } from '#platform/ml/published/registry.ts'
import { openProject } from '#platform/project/project.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { allHashedPictures } from '#data/catalogue/pictures/pictures.ts'
import { storeVector } from '#methods/embeddings/analysis-cache.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { makeFolder } from '../support/folders.ts'
import {
  readAllVectors,
  copyOf,
  data,
  docent,
  env,
  peer,
  printFigures,
  printTable,
  project,
  python,
  rowsOf,
  timed,
} from './setting.ts'

const EXACT = 32

function peerVectors(folder, pictures) {
  const printed = peer('embed.py', 'siglip', folder.path('peer.npz'), pictures)
  const dump =
    'import json, sys, numpy; z = numpy.load(sys.argv[1]); print(json.dumps(dict(zip(z["ids"], z["vectors"].tolist()))))'
  const vectors = JSON.parse(python('-c', dump, folder.path('peer.npz')))
  return {
    of: (name) => toUnitVector(Float32Array.from(vectors[parse(name).name])),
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

/** The attributes of `test`, before and after training, from Docent's vectors and from the peer's in their place. */
async function attributesBySource(model, theirs, names) {
  const ours = copyOf(await project('semart', { analysed: true }), 'ours')
  const untrained = copyOf(ours, 'untrained')
  await docent('train', ours, 'attributes')
  const rows = []
  for (const [Model, folder] of [
    ['Zero-shot', untrained],
    ['Trained', ours],
  ]) {
    const swapped = openProject(copyOf(folder, 'swapped'), null)
    for (const picture of allHashedPictures(swapped.db).filter(({ path }) => names.includes(basename(path))))
      storeVector(swapped, model, picture.hash, theirs.of(picture.path))
    swapped.close()
    for (const [Vectors, one] of Object.entries({ Docent: folder, PyTorch: swapped.folder })) {
      const [{ figures }] = await docent('evaluate', one, 'attributes')
      const shown = figures.map((figure) => [`${figure.key} (${figure.n})`, formatFigureValue(figure, figure.value)])
      rows.push({ Model, Vectors, ...Object.fromEntries(shown) })
    }
  }
  return rows
}

export async function vectors() {
  const folder = makeFolder()
  const unseen = rowsOf('semart/catalogue.csv').filter(({ split }) => split !== 'train')
  const names = unseen.map(({ image }) => basename(image))
  for (const { image } of unseen) folder.write(join('pictures', basename(image)), readFileSync(data('semart', image)))
  await docent('models', 'download')
  await docent('init', folder.path('P.docent'))
  await docent('import', folder.path('P.docent'), folder.path('pictures'))

  const theirs = peerVectors(folder, folder.path('pictures'))
  const ours = await timed('analyse', folder.path('P.docent'), '--only', 'vectors')
  const model = locateModel({ modelsFolder: env.DOCENT_MODELS }, standardModelEntry('encoder'))
  const analysed = openProject(folder.path('P.docent'), null)
  const quick = readAllVectors(analysed, model.id).map(({ picture, vector }) => dot(vector, theirs.of(picture.path)))
  const exact = await exactCosines(folder, names.slice(0, EXACT), model.folder)
  analysed.close()
  folder.remove()

  printFigures({
    [`Least cosine, fp32, same pixels (${EXACT})`]: Math.min(...exact).toFixed(6),
    [`Mean cosine, as analysed, from the file (${quick.length})`]: (
      quick.reduce((a, b) => a + b) / quick.length
    ).toFixed(4),
    'Least cosine, as analysed, from the file': Math.min(...quick).toFixed(4),
    'Peak memory of engine and worker, MB': ours.megabytes.toFixed(0),
  })
  printTable(await attributesBySource(model.id, theirs, names))
  const times = { ours: (1000 * ours.seconds) / names.length, theirs: theirs.milliseconds }
  return { task: 'A picture’s vector, from its file, ms', peer: 'PyTorch', ...times, target: 1.5 }
}
