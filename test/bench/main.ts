// Measures every figure in docs/results.md. Usage: npm run bench, or npm run bench -- NAME
import { attributes, encoder } from './attributes.ts'
import { crops, exports, imports, scan, standards } from './catalogues.ts'
import { choosing } from './choosing.ts'
import { codes } from './codes.ts'
import { composing, doubts, languageSpeed, serverBatch } from './composing.ts'
import { documents, reading } from './documents.ts'
import { drafts, topics } from './drafts.ts'
import { drqa } from './drqa.ts'
import { longDescriptions, longDescriptionsVal, translations, translationsVal } from './exhibition.ts'
import { growth } from './growth.ts'
import { duplicates, identify, identifyAmongMany, lookalikes, strangers } from './identify.ts'
import { judging } from './judging.ts'
import { disks, kills } from './kills.ts'
import { large, million } from './large.ts'
import { linking } from './linking.ts'
import { claims, looks, tokens } from './looks.ts'
import { memory } from './memory.ts'
import { nameVectors } from './name-vectors.ts'
import { nameSearch } from './names.ts'
import { parity } from './parity.ts'
import { raceTable, recordRaces } from './races.ts'
import { ranker } from './ranker.ts'
import { readings } from './readings.ts'
import { ablations, recogniser, recognition, untrained } from './recogniser.ts'
import { steps } from './steps.ts'
import { subjects, subjectsSeen } from './subjects.ts'
import { support, supportVal } from './support.ts'
import { things, thingsVal } from './things.ts'
import { vectors } from './vectors.ts'
import { draftAll, firstLook, vectorRace } from './speed.ts'
import { verifier } from './verifier.ts'
import { dumps, zim } from './wikipedia.ts'
import { captions, decoderAids, filler, pictures, writers } from './writers.ts'

const BENCHMARKS = {
  vectors,
  'vector-race': vectorRace,
  'first-look': firstLook,
  'draft-all': draftAll,
  linking,
  drqa,
  parity,
  judging,
  large,
  million,
  memory,
  drafts,
  composing,
  doubts,
  'language-speed': languageSpeed,
  'server-batch': serverBatch,
  long: longDescriptions,
  'long-val': longDescriptionsVal,
  translations,
  'translations-val': translationsVal,
  subjects,
  'subjects-seen': subjectsSeen,
  documents,
  reading,
  support,
  'support-val': supportVal,
  looks,
  claims,
  tokens,
  topics,
  choosing,
  verifier,
  attributes,
  steps,
  ranker,
  encoder,
  codes,
  'name-vectors': nameVectors,
  untrained,
  recogniser,
  recognition,
  ablations,
  identify,
  'identify-many': identifyAmongMany,
  strangers,
  things,
  'things-val': thingsVal,
  lookalikes,
  duplicates,
  writers,
  'decoder-aids': decoderAids,
  filler,
  pictures,
  captions,
  dumps,
  zim,
  growth,
  names: nameSearch,
  exports,
  readings,
  imports,
  scan,
  crops,
  standards,
  kills,
  disks,
}

const WITH_PEERS = ['vectors', 'tokens', 'steps', 'drqa']

const names = process.argv.slice(2)
if (names.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Name one or more of: ${Object.keys(BENCHMARKS).join(', ')}.`)
  process.exit(2)
}
const races = []
for (const name of names.length ? names : WITH_PEERS) {
  const race = await BENCHMARKS[name]()
  if (WITH_PEERS.includes(name)) races.push({ name, ...race })
}
if (races.length) console.log(raceTable(races))
if (!names.length) await recordRaces(races)
