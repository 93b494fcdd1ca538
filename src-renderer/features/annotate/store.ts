import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { count } from '#shared/text.ts'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useQuestions } from '../../stores/questions.ts'

export type View = 'judge' | 'team' | 'agreement' | 'adjudicate' | 'results' | 'makers'

/** The campaign in view, if any, who is at work in it, and which part of the workbench is open. */
export const useStudy = defineStore('study', () => {
  const app = useApp()
  const view = ref<View>('judge')
  /** A campaign's id, by project. It is remembered, so that an annotator comes back to their work. */
  const remembered = useLocalStorage<Record<string, string>>('campaigns', {})
  const folder = computed(() => app.project?.folder ?? '')
  const { answer: loaded } = useAnswer(async () => ({
    of: folder.value,
    all: folder.value ? await ask('campaigns.list') : [],
  }))

  const campaigns = computed(() => (loaded.value?.of === folder.value ? loaded.value.all : undefined))
  const campaign = computed(() =>
    campaigns.value?.find(({ id, packFor }) => packFor || id === remembered.value[folder.value]),
  )
  const scope = computed(() => ({ campaign: campaign.value?.id }))
  /** The retrievers that figures and exports start with. */
  const pooled = computed(() => [...new Set(campaign.value?.poolings.map(({ retriever }) => retriever) ?? ['linked'])])
  /** The retrievers that Results shows. */
  const compared = ref<string[]>([])
  const person = computed(() => app.project?.packFor ?? app.settings?.person ?? '')
  const warned = new Set<string>()

  function choose(id: string): void {
    remembered.value[folder.value] = id
    view.value = 'judge'
  }

  /** Figures and exports show what colleagues and retrievers said, so a blind judge with work left is asked first. */
  async function mayLook(): Promise<boolean> {
    const by = person.value
    const blind = (campaigns.value ?? []).filter(
      ({ id, round, blind, people }) => blind && people.includes(by) && !warned.has(`${id} ${round} ${by}`),
    )
    const queues = await Promise.all(blind.map(({ id }) => ask('annotate.queue', { campaign: id, by })))
    const open = queues.flat().reduce((sum, { pairs, labelled }) => sum + pairs - labelled, 0)
    if (!open) return true
    const text = `You have ${count(open, 'pair')} left to judge blind. This shows what others made of them, which may sway you.`
    if ((await useQuestions().pose({ title: 'Look before you finish?', text, confirm: 'Show it' })) === null)
      return false
    for (const { id, round } of blind) warned.add(`${id} ${round} ${by}`)
    return true
  }

  async function show(wanted: View): Promise<void> {
    if (wanted === 'judge' || wanted === 'team' || (await mayLook())) view.value = wanted
  }

  watch([folder, person], () => (view.value = 'judge'))
  return { view, campaigns, campaign, scope, pooled, compared, person, choose, mayLook, show }
})
