import { defineConfig } from 'vitest/config'

const SOURCE_FOLDERS = '{app,methods,data,platform,cli,shell,shared,build}'

const TAGS = [{ name: 'long', description: 'It takes a minute or more, and runs in test:long.' }]

const suite = (name: string, pattern: string, seconds: number) => ({
  test: { name, tags: TAGS, include: [`test/${pattern}`], testTimeout: seconds * 1000, hookTimeout: seconds * 1000 },
})

export default defineConfig({
  test: {
    maxWorkers: 2,
    tags: TAGS,
    expect: { poll: { timeout: 15_000 } },
    projects: [
      suite('engine', `${SOURCE_FOLDERS}/**/!(*.slow).test.ts`, 60),
      suite('slow', `${SOURCE_FOLDERS}/**/*.slow.test.ts`, 240),
      suite('window', 'window/*.test.ts', 120),
      suite('real', 'real/*.test.ts', 400),
      suite('installs', 'installs/*.test.ts', 400),
      suite('wine', 'wine/*.test.ts', 600),
    ],
  },
})
