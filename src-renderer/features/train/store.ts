import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import {
  modelsNeededToTrain,
  type Suggestion,
  type TrainedModel,
  trainedRoleOf,
  type TrainRequest,
} from '#shared/api/train.ts'
import { MODEL_EXTENSION, toFileName } from '#shared/files.ts'
import { describeDisclosure } from '#shared/training-report.ts'
import { ask } from '../../engine.ts'
import { saveToFile } from '../../save-to-file.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'

export const suggestionKey = ({ work, attribute, value }: Suggestion) => JSON.stringify([work, attribute, value])

/** State and actions of the Train screen. Training continues while another screen is shown. */
export const useTrainStore = defineStore('training', () => {
  const app = useAppStore()
  const jobs = useJobStore()
  const notices = useNoticeStore()
  const prompts = usePromptStore()
  const view = ref<'models' | 'suggestions'>('models')
  /** The id of the model that the user selected. Without one, the newest is shown. */
  const selectedModelId = ref<string>()
  /** The training job that is running or paused, if any. */
  const currentJob = computed(() => jobs.unfinished.find((job) => job.kind === 'train'))

  async function start(request: TrainRequest): Promise<void> {
    if (!(await prompts.ensureModels(modelsNeededToTrain(request)))) return
    const model = (await jobs.waitFor(ask('train.start', request)))?.result
    if (!model) return
    selectedModelId.value = model.id
    if (app.screen !== 'train')
      notices.show(`Training has finished. The new model is ${model.inUse ? '' : 'not '}in use.`)
  }

  async function use({ id, base }: TrainedModel): Promise<void> {
    // A model with a `base` reads the picture encoder's vectors, so the encoder must be installed.
    if (base && !(await prompts.ensureModels(['encoder']))) return
    await app.trackSave(ask('trained.use', { id }))
    await app.refresh()
  }

  async function rollBack(model: TrainedModel): Promise<void> {
    await app.trackSave(ask('trained.rollBack', { role: trainedRoleOf(model) }))
    await app.refresh()
  }

  async function save({ id, project, skill }: TrainedModel): Promise<void> {
    const prompt = { title: 'Save this model as a file?', text: describeDisclosure(skill), confirmLabel: 'Save…' }
    if (!(await prompts.confirm(prompt))) return
    await saveToFile(`${toFileName(project)}-${id}.${MODEL_EXTENSION}`, async (output) => {
      await ask('trained.save', { id, ...output })
      notices.show(`Saved as ${output.path}`, output.path)
    })
  }

  async function add(path: string): Promise<void> {
    selectedModelId.value = (await app.trackSave(ask('trained.add', { path }))).id

    app.screen = 'train'
    view.value = 'models'
    await app.refresh()
  }

  async function remove({ id }: TrainedModel): Promise<void> {
    const text = 'Its file and its figures are deleted. Your records and labels stay as they are.'
    if (!(await prompts.confirm({ title: 'Remove this model?', text, confirmLabel: 'Remove' }))) return
    await app.trackSave(ask('trained.remove', { id }))
    await app.refresh()
  }

  return { view, selectedModelId, currentJob, start, use, rollBack, save, add, remove }
})
