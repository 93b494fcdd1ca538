import { startThread } from '../../jobs/threads.ts'
import type { SpellingTasks } from './thread.ts'

export const startSpelling = () => startThread<SpellingTasks>(new URL('./thread.ts', import.meta.url))
