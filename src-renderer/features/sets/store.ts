import { defineStore } from 'pinia'
import { computed, watch } from 'vue'
import { formatCount, normaliseSpace } from '#shared/text.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import { useCollectionStore } from '../collection/store.ts'

/** The project's sets, and the changes to them. The open set is one of the collection's filters. */
export const useSetStore = defineStore('sets', () => {
  const app = useAppStore()
  const collection = useCollectionStore()
  const { data: sets } = useQuery(() => (app.project ? ask('sets.list') : undefined))
  const openName = computed({
    get: () => collection.filters.set,
    set: (name) => (collection.filters.set = name),
  })
  // Undo may have taken the open set away.
  watch(sets, (current) => {
    if (!current?.some(({ name }) => name === openName.value)) openName.value = undefined
  })

  async function save(change: Promise<void>, notice?: string): Promise<void> {
    await app.trackSave(change)
    app.dataVersion++
    if (notice) useNoticeStore().show(notice)
  }

  async function promptForName(title: string, text: string, confirmLabel: string, value = '') {
    const typed = await usePromptStore().prompt({ title, text, confirmLabel, field: { label: 'Name', value } })
    return typed && normaliseSpace(typed)
  }

  async function create(works: string[]): Promise<void> {
    const text = `It starts with ${formatCount(works.length, 'work')}. Drafting, review and publishing then take the set, in its order.`
    const name = await promptForName('New set', text, 'Make the set')
    if (!name) return
    await save(ask('sets.create', { name, works }))
    collection.clear()
    openName.value = name
  }

  async function rename(name: string): Promise<void> {
    const to = await promptForName(
      'Rename the set',
      'It is also the title of its Word file and its booklet.',
      'Rename',
      name,
    )
    if (!to) return
    await save(ask('sets.rename', { name, to }))
    openName.value = to
  }

  return {
    sets,
    openName,
    create,
    rename,
    add: (name: string, works: string[]) => save(ask('sets.add', { name, works }), `Added to “${name}”.`),
    move: (name: string, work: string, position: number) => save(ask('sets.add', { name, works: [work], position })),
    remove: (name: string, works: string[]) =>
      save(
        ask('sets.remove', { name, works }),
        `${formatCount(works.length, 'work')} taken out of “${name}”. Undo takes that back.`,
      ),
    delete: (name: string) =>
      save(ask('sets.delete', { name }), `The set “${name}” is deleted, and its works stay. Undo takes that back.`),
  }
})
