// Every lesson that the model worker can teach.
import { blendLesson, branchLesson, encoderLesson } from './attributes/lessons.ts'
import { fillerLesson } from './filler/lesson.ts'
import { rankerLesson } from './ranker/lesson.ts'
import { decoderLesson, dualLesson, tunedDecoderLesson } from './recogniser/lessons.ts'
import { topicsLesson } from './topics/lesson.ts'
import { writerLesson } from './writer/lesson.ts'

export const LESSONS = {
  branches: branchLesson,
  blend: blendLesson,
  encoder: encoderLesson,
  ranker: rankerLesson,
  decoder: decoderLesson,
  tunedDecoder: tunedDecoderLesson,
  dual: dualLesson,
  topics: topicsLesson,
  writer: writerLesson,
  filler: fillerLesson,
}
export type LessonData = { [Name in keyof typeof LESSONS]: Parameters<(typeof LESSONS)[Name]>[0] }
