// Describes a training run in words, for both the window and the command line.
import { type Figure, type FigureComparison, type TrainedModel, trainedRoleOf } from './api/train.ts'
import { ROLE_FALLBACKS, type Skill, SKILLS } from './skills.ts'
import { formatCount, formatDateTime } from './text.ts'

/** The units `share` (higher is better) and `mistakes` (lower is better) are fractions, shown in per cent. */
export function formatFigureValue({ unit }: Pick<Figure, 'unit'>, value: number): string {
  return unit === 'share' || unit === 'mistakes' ? `${(100 * value).toFixed(1)}%` : value.toFixed(3)
}

/** Above 0 if training helped. Lower is better for an error rate (`mistakes`) and a loss (`error`). */
export const improvement = ({ unit, before, after }: FigureComparison) =>
  unit === 'mistakes' || unit === 'error' ? before - after : after - before

/** Rounded coarsely, since it is an estimate: `20 seconds`, `3 minutes`, `45 minutes`. */
export function formatRoughDuration(seconds: number): string {
  if (seconds < 55) return formatCount(Math.max(1, Math.round(seconds / 5) * 5), 'second')
  const minutes = Math.round(seconds / 60)
  if (minutes >= 100) return formatCount(Math.round(minutes / 60), 'hour')
  return formatCount(minutes < 15 ? minutes : Math.round(minutes / 5) * 5, 'minute')
}

export function describeOrigin(model: TrainedModel): string {
  const { skill, made: trainedAt, project, isAdded: isFromOtherProject, data: workCounts } = model
  // `writer` is the stored name of the skill that trains a topic decoder.
  const subject = skill === 'writer' ? `A ${trainedRoleOf(model)} decoder, trained` : 'Trained'
  const source = isFromOtherProject ? ` of ${project}` : ''
  return `${subject} on ${formatCount(workCounts.train, 'work')}${source}, ${formatDateTime(trainedAt)}`
}

export function describeTrainingResult(model: TrainedModel): string {
  const {
    skill,
    against: previousModel,
    isBetter,
    isAdded: isFromOtherProject,
    inUse,
    project,
    data: workCounts,
  } = model
  const state = inUse ? 'It is in use.' : 'It is not in use.'
  if (isFromOtherProject) return `Its figures were measured in ${project}, and may not hold here. ${state}`
  const untrained = skill === 'writer' ? 'what it started from' : ROLE_FALLBACKS[trainedRoleOf(model)]
  const baseline = previousModel ? 'the model before it' : untrained
  return `It ${isBetter ? 'beat' : 'did not beat'} ${baseline} on ${formatCount(workCounts.val, 'work')} set aside for checking. ${state}`
}

const nameColumnWidth = (figures: Pick<Figure, 'name'>[]) => Math.max(...figures.map(({ name }) => name.length))

function formatRow(figure: Omit<Figure, 'value'>, values: number[], nameWidth: number): string {
  const cells = values.map((value) => formatFigureValue(figure, value).padStart(6))
  return `  ${figure.name.padEnd(nameWidth)}  ${cells.join('  ')}  n = ${figure.n}`
}

export function formatFigureLines(figures: Figure[]): string[] {
  return figures.map((figure) => formatRow(figure, [figure.value], nameColumnWidth(figures)))
}

export function formatTrainingReport(model: TrainedModel): string {
  function table(split: 'val' | 'test'): string[] {
    const figures = model[split]
    if (!figures.length) return []
    const nameWidth = nameColumnWidth(figures)
    const rows = figures.map((figure) => formatRow(figure, [figure.before, figure.after], nameWidth))
    return [`${split.padEnd(nameWidth)}    before   after`, ...rows]
  }
  return [
    `${model.id}. ${describeOrigin(model)}.`,
    ...table('val'),
    ...table('test'),
    describeTrainingResult(model),
  ].join('\n')
}

/** Tells the user what a model's file reveals about the project, before it is shared. */
export const describeDisclosure = (skill: Skill) =>
  `Besides weights, the file holds the project’s name and ${SKILLS[skill].discloses}. Give it only to those who may see that.`
