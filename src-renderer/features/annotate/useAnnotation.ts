import { computed, ref, shallowRef, watch } from 'vue'
import type { AnnotatorProgress, Pair } from '#shared/api/annotate.ts'
import type { Label } from '#shared/labels.ts'
import { useCurrentWork } from '../../composables/useCurrentWork.ts'
import { useTurns } from '../../composables/useTurns.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useNotices } from '../../stores/notices.ts'

/** The pair being judged, and the moves from it. Every move waits for the one before, so no key is lost or misplaced. */
export function useAnnotation(by: () => string) {
  const app = useApp()
  const current = useCurrentWork()
  const inTurn = useTurns()
  const loaded = shallowRef<{ work: string; pairs: Pair[] }>()
  const at = ref(0)
  const progress = shallowRef<AnnotatorProgress>()
  const pairs = computed(() => (loaded.value?.work === app.work ? loaded.value?.pairs : undefined))
  const pair = computed(() => pairs.value?.[at.value])

  /** Shows the work's first pair that has no label, or the one with this article. */
  async function load(article?: string): Promise<void> {
    const { work } = app
    if (!work || !by() || !app.project) return
    const found = await ask('annotate.pairs', { work, by: by() })
    const added = article && !found.some((other) => other.article === article) ? await pairWith(article) : []
    loaded.value = { work, pairs: [...found, ...added] }
    at.value = Math.max(
      0,
      loaded.value.pairs.findIndex((other) => (article ? other.article === article : !other.label)),
    )
    progress.value = await ask('annotate.progress', { by: by() })
  }

  async function pairWith(title: string): Promise<Pair[]> {
    const article = await ask('library.article', { title })
    return article ? [{ article: title, url: article.url, text: article.text, label: null }] : []
  }

  async function advance(): Promise<void> {
    const next = pairs.value?.findIndex(({ label }, place) => place > at.value && !label) ?? -1
    if (next >= 0) at.value = next
    else if (current.step(1)) await load()
    else useNotices().say('That was the last work in the list.')
  }

  async function judge(label: Label): Promise<void> {
    const [judged, shown] = [pair.value, loaded.value]
    if (!judged || !shown) return
    await app.saving(ask('judgements.add', { work: shown.work, article: judged.article, label, by: by() }))
    loaded.value = { ...shown, pairs: shown.pairs.map((other) => (other === judged ? { ...other, label } : other)) }
    progress.value = await ask('annotate.progress', { by: by() })
    if (app.work === shown.work) await advance()
  }

  const undo = useUndo('judgement', {
    inTurn,
    show({ place }) {
      app.work = place.work ?? app.work
      return load(place.article)
    },
  })
  watch(
    () => app.work,
    () => inTurn(async () => (pairs.value ? undefined : load())),
    { immediate: true },
  )
  watch([by, () => app.version], () => inTurn(() => load(pair.value?.article)))

  return {
    ...current,
    pairs,
    pair,
    at,
    progress,
    undo,
    judge: (label: Label) => inTurn(() => judge(label)),
    skip: () => inTurn(advance),
    add: (article: string) => inTurn(() => load(article)),
  }
}
