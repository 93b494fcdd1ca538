// Speed beside the first release and OpenVINO, and of drafting a whole collection.
import { cpSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { basename, join } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import { Graph } from '#platform/ml/graph/graph.ts'
import { toOnnx } from '#platform/ml/graph/onnx.ts'
import { createWeights, toConstants } from '#platform/ml/graph/weights.ts'
import { pooledImageTokens, visionTower } from '#platform/ml/nets/siglip.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { startDocent } from '../support/cli.ts'
import { makeFolder } from '../support/folders.ts'
import { data, docent, env, library, printTable, python, releasedFile, rowsOf, timed } from './setting.ts'

const ROUNDS = 3
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The seconds of a command on a new project of these pictures: the median, and the first, with an empty cache. The two releases take turns. */
async function raceRelease(pictures, [command, ...options]) {
  const scripts = { Docent: undefined, '532cb89': releasedFile('src-main/cli/main.ts') }
  const seconds = { Docent: [], '532cb89': [] }
  const homes = makeFolder()
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, script] of Object.entries(scripts)) {
      const folder = makeFolder()
      async function run(...args) {
        const { code, stderr } = await startDocent(args, { script, env: { ...env, DOCENT_HOME: homes.path(name) } })
          .ended
        if (code) throw new Error(stderr)
      }
      await run('init', folder.path('P.docent'))
      await run('import', folder.path('P.docent'), pictures)
      const start = performance.now()
      await run(command, folder.path('P.docent'), ...options, '--download')
      seconds[name].push((performance.now() - start) / 1000)
      folder.remove()
    }
  }
  homes.remove()
  return Object.entries(seconds).map(([name, [first, ...later]]) => ({ name, first, later: median(later) }))
}

function copyPictures(count) {
  const folder = makeFolder()
  const rows = rowsOf('semart/catalogue.csv').filter(({ split }) => split === 'test')
  for (const { image } of rows.slice(0, count)) cpSync(data('semart', image), folder.path('pictures', basename(image)))
  return folder
}

/** The vision tower in fp32 and plain operators, with its weights inside. */
function writeVisionTower(path) {
  const { config, checkpoint } = openSiglip(join(env.DOCENT_MODELS, standardModelEntry('encoder').name))
  const graph = new Graph('webgpu')
  const arrays = Object.entries(checkpoint.readAll()).filter(([name]) => name.startsWith('vision_model'))
  const weights = createWeights(graph, { tensors: toConstants(graph, Object.fromEntries(arrays)) })
  const tower = visionTower(graph.input('pixels', [-1, 224, 224, 3], 'uint8'), weights, config)
  writeFileSync(path, toOnnx(graph, [pooledImageTokens(tower, false)]))
  return path
}

const PICTURES = 320

export async function vectorRace() {
  const folder = copyPictures(PICTURES)
  const races = await raceRelease(folder.path('pictures'), ['analyse', '--only', 'vectors'])
  const printed = python(
    join(import.meta.dirname, 'openvino-peer.py'),
    writeVisionTower(folder.path('v.onnx')),
    folder.path('pictures'),
  )
  const openVino = JSON.parse(printed.trim().split('\n').at(-1))
  folder.remove()
  const each = (seconds) => ((1000 * seconds) / PICTURES).toFixed(1)
  console.log(`${cpus()[0].model}. OpenVINO’s mean cosine with fp32 is ${openVino.cosine.toFixed(4)}.`)
  printTable([
    ...races.map(({ name, first, later }) => ({ By: name, 'First, ms': each(first), 'Later, ms': each(later) })),
    { By: 'OpenVINO', 'First, ms': '-', 'Later, ms': openVino.milliseconds.toFixed(1) },
  ])
}

export async function firstLook() {
  const folder = copyPictures(1)
  const races = await raceRelease(folder.path('pictures'), ['describe', '--look'])
  folder.remove()
  printTable(
    races.map(({ name, first, later }) => ({ By: name, 'First, s': first.toFixed(1), 'Later, s': later.toFixed(1) })),
  )
}

async function draftCopies(copies) {
  const folder = makeFolder()
  const [project, table] = ['P.docent', 'catalogue.csv'].map((name) => folder.path(name))
  const records = rowsOf('linking/catalogue.csv').flatMap((row) =>
    Array.from({ length: copies }, (_, copy) => ({ ...row, id: `${copy}-${row.id}` })),
  )
  writeFileSync(table, stringify(records, { header: true }))
  await docent('init', project)
  await docent('import', project, table)
  const { seconds, megabytes, lines } = await timed('describe', project, '--json')
  folder.remove()
  return { Works: lines().length, Minutes: (seconds / 60).toFixed(1), MB: megabytes.toFixed(0) }
}

export async function draftAll() {
  await library()
  printTable([await draftCopies(1), await draftCopies(10)])
}
