import { computed, shallowRef, watch } from 'vue'
import type { DescribeResult, WorkTexts } from '#shared/api/describe.ts'
import type { DecoderKind } from '#shared/api/explain.ts'
import type { FactDecisionRequest } from '#shared/api/facts.ts'
import type { Finding } from '#shared/api/review.ts'
import { type Part, plainText, type Sentence, type Topic } from '#shared/description.ts'
import { useSerialQueue } from '../../composables/useSerialQueue.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import { useAutosave } from './useAutosave.ts'

const MAX_RECENT_ARTICLES = 20
/** The most articles that one `describe.edit` call accepts. */
const MAX_SOURCE_ARTICLES = 100

export type FactDecision = Pick<FactDecisionRequest, 'standing'> & { correction?: string }
/** The actions on the current work. */
export type Editing = Omit<ReturnType<typeof useDescription>, 'workTexts' | 'typedTexts'>

/** Loads and edits the current work's description. */
export function useDescription() {
  const app = useAppStore()
  const enqueue = useSerialQueue()
  const loaded = shallowRef<DescribeResult>()
  const workTexts = computed(() => (loaded.value?.work === app.currentWork ? loaded.value : undefined))
  const { folder } = app.requireProject()

  /** Titles of the articles opened in the reader, from which a typed sentence may have been copied. */
  const openedArticles = new Set<string>()
  watch(
    () => app.openArticleTitle,
    (title) => title && openedArticles.add(title),
  )

  /** The articles in which the engine looks for the source of a typed or pasted sentence. */
  function candidateSources(work: string): string[] {
    const related = loaded.value?.work === work ? loaded.value.articles.map(({ title }) => title) : []
    const recent = [...openedArticles].slice(-MAX_RECENT_ARTICLES)
    return [...related, ...recent].slice(0, MAX_SOURCE_ARTICLES)
  }

  function applyTexts(texts: WorkTexts): void {
    if (loaded.value?.work === texts.work) loaded.value = { ...loaded.value, ...texts }
  }

  const { typedTexts, setTypedText, saveAll } = useAutosave({
    scope: 'description',
    currentItem: () => app.currentWork,
    enqueue,
    send: (work, texts) => ask('describe.edit', { work, texts, articles: candidateSources(work), by: app.person }),
    onSaved: applyTexts,
  })

  const load = () =>
    enqueue(async () => {
      if (app.currentWork && app.project?.folder === folder)
        loaded.value = await ask('describe.read', { work: app.currentWork })
    })

  /**
   * Saves any typed text, then applies a change to the current work. Returns false if the user declines to give a name.
   */
  async function applyChange(request: (work: string, by: string) => Promise<WorkTexts>): Promise<boolean> {
    const work = app.currentWork
    if (!work) return false
    const by = await usePromptStore().ensureName()
    if (!by) return false
    saveAll()
    await enqueue(async () => applyTexts(await app.trackSave(request(work, by))))
    return true
  }

  /** Sends the texts as they are on the screen, so that nobody approves what they have not seen. */
  async function approve(parts: readonly Part[]): Promise<boolean> {
    if (!workTexts.value) return false
    const { description } = workTexts.value
    const seen = Object.fromEntries(parts.map((part) => [part, typedTexts.value[part] ?? plainText(description[part])]))
    return applyChange((work, by) => ask('review.approve', { work, by, seen }))
  }

  const rewrite = (part: Part, text: string) =>
    applyChange((work, by) =>
      ask('describe.edit', { work, by, texts: { [part]: text }, articles: candidateSources(work) }),
    )

  /** Replaces the sentence at `index` with `added`, or removes it if none is given. Without an index, appends. */
  async function spliceSentence(part: Part, index: number | undefined, ...added: string[]): Promise<boolean> {
    if (!workTexts.value) return false
    const sentences: Pick<Sentence, 'text'>[] = workTexts.value.description[part]
    return rewrite(
      part,
      plainText(sentences.toSpliced(index ?? sentences.length, 1, ...added.map((text) => ({ text })))),
    )
  }

  async function replaceFlaggedWords({ part, start, end }: Finding, replacement: string): Promise<boolean> {
    if (!workTexts.value) return false
    const text = typedTexts.value[part] ?? plainText(workTexts.value.description[part])
    return rewrite(part, text.slice(0, start) + replacement + text.slice(end))
  }

  /** Marks a sentence as the user's own, dropping the credit to the source that it was reworded from. */
  const claimAsOwn = (sentence: string) =>
    applyChange((work, by) => ask('describe.markOwnWords', { work, by, sentences: [sentence] }))
  const restore = (version: number) => applyChange((work, by) => ask('describe.restore', { work, by, version }))

  const acceptRewrite = (job: string) => applyChange((_, by) => ask('rewrite.accept', { job, by }))

  /** Replaces a topic's text with what a decoder writes for it. */
  const adoptDecoderText = (writer: DecoderKind, topic: Topic) =>
    applyChange((work, by) => ask('explain.adopt', { work, writer, topic, by }))

  /** Changes what is known of the work, then reads its facts and the drafts that follow from them. */
  const changeFacts = (request: (work: string, by: string) => Promise<unknown>) =>
    applyChange(async (work, by) => {
      await request(work, by)
      return ask('describe.read', { work })
    })
  const decideFact = (fact: string, { standing, correction = '' }: FactDecision) =>
    changeFacts((work, by) => ask('facts.decide', { work, by, fact, standing, correction }))
  const acceptThing = (title: string) => changeFacts((work, by) => ask('things.accept', { work, by, title }))
  /** An empty name says that the work has no subject, and null lets Docent find it again. */
  const setSubject = (name: string | null) => changeFacts((work, by) => ask('subject.set', { work, by, name }))

  /** Regenerates the drafts. The parts in `discard` lose their edits and become drafts again. */
  async function redraft(discard: Part[] = []): Promise<void> {
    const work = app.currentWork
    if (!work) return
    saveAll()
    return enqueue(async () => applyTexts(await app.trackSave(ask('describe.redraft', { work, discard }))))
  }

  useUndo(['text', 'fact', 'note', 'record', 'link', 'comment'], {
    enqueue,
    onOneWork: true,
    revealChange({ kind, place }) {
      app.currentWork = place.work
      if (kind === 'record' || kind === 'link') void app.refresh()
      else void load()
    },
  })
  watch([() => app.currentWork, () => app.dataVersion], load, { immediate: true })

  return {
    workTexts,
    typedTexts,
    enqueue,
    setTypedText,
    save: saveAll,
    load,
    redraft,
    approve,
    spliceSentence,
    replaceFlaggedWords,
    claimAsOwn,
    restore,
    acceptRewrite,
    adoptDecoderText,
    decideFact,
    acceptThing,
    setSubject,
  }
}
