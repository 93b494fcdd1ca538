// Measures every figure in docs/results.md. Usage: npm run bench -- NAME
import { attributes } from './attributes.ts'
import { drafts } from './drafts.ts'
import { identify } from './identify.ts'
import { linking } from './linking.ts'
import { vectors } from './vectors.ts'

const BENCHMARKS = { vectors, linking, drafts, attributes, identify }

const names = process.argv.slice(2)
if (!names.length || names.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Name one or more of: ${Object.keys(BENCHMARKS).join(', ')}.`)
  process.exitCode = 2
} else for (const name of names) await BENCHMARKS[name]()
