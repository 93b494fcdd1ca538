import { refDebounced } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import type { Duplicate } from '#shared/api/lookup.ts'
import type { Card, Filters } from '#shared/api/search.ts'
import { formatCount } from '#shared/text.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'

/** Consecutive works in the grid, under one heading. */
export interface Section {
  heading: string | undefined
  ids: string[]
}

const MAX_SIMILAR = 60
const noFilters = (): Filters => ({ values: {}, years: null })

/** The collection's search, filters and results. They live in a store so that they survive a change of screen. */
export const useCollectionStore = defineStore('collection', () => {
  const app = useAppStore()
  const search = ref('')
  const filters = ref(noFilters())
  /** When set, the grid shows works similar to this one instead of search results. */
  const similarTo = ref<Pick<Card, 'id' | 'title'>>()
  /** The result of the last search for duplicates, while its dialog is open. */
  const duplicates = shallowRef<Duplicate[]>()
  const recordSearchText = refDebounced(search, 80)
  // Searching the pictures runs the encoder, so it waits for a longer pause in the typing.
  const pictureSearchText = refDebounced(search, 400)

  const useProjectQuery = <Result>(run: () => Promise<Result> | undefined) =>
    useQuery(() => (app.project ? run() : undefined))
  const recordQuery = () => ({ search: similarTo.value ? '' : recordSearchText.value, filters: filters.value })

  const { data: models } = useProjectQuery(() => ask('models.list'))
  /** Whether the picture encoder is installed, which searching the pictures needs. */
  const hasEncoder = computed(
    () => models.value?.some(({ role, active, installed }) => role === 'encoder' && active && installed) ?? false,
  )
  const { data: foundIds } = useProjectQuery(() =>
    similarTo.value
      ? ask('works.similar', { work: similarTo.value.id, top: MAX_SIMILAR, filters: filters.value })
      : ask('works.find', recordQuery()),
  )
  // These queries are slow in a large collection, so they are chained: works first, then facets, then the rest.
  const isLoaded = computed(() => foundIds.value !== undefined)
  const { data: facets } = useProjectQuery(() => (isLoaded.value ? ask('works.facets', recordQuery()) : undefined))
  const hasFacets = computed(() => facets.value !== undefined)
  const { data: unanalysedCount } = useProjectQuery(() => (hasFacets.value ? ask('analyse.pending') : undefined))
  // Warm up the picture index, so that the first search of the pictures is fast.
  useProjectQuery(() => (hasFacets.value ? ask('works.warmUp') : undefined))
  const { data: pictureMatches, isPending } = useProjectQuery(() => {
    const text = pictureSearchText.value.trim()
    const hasWords = text.length >= 3 && /\p{L}{2}/u.test(text)
    if (!hasWords || !hasEncoder.value || similarTo.value) return undefined
    return ask('works.showing', { search: text, filters: filters.value }).then((ids) => ({ text, ids }))
  })
  const isSearchingPictures = computed(
    () =>
      hasEncoder.value && search.value.trim() !== '' && (isPending.value || pictureSearchText.value !== search.value),
  )

  const sections = computed((): Section[] => {
    const ids = foundIds.value ?? []
    if (similarTo.value || !search.value.trim()) return [{ heading: undefined, ids }]
    const matched = new Set(ids)
    const pictureIds =
      pictureMatches.value?.text === search.value.trim()
        ? pictureMatches.value.ids.filter((id) => !matched.has(id))
        : []
    return [
      { heading: `In the records · ${formatCount(ids.length, 'work')}`, ids },
      { heading: `Seen in the pictures · ${formatCount(pictureIds.length, 'work')}`, ids: pictureIds },
    ].filter((section) => section.ids.length)
  })

  /** The works whose records match, without those found by picture alone. */
  const recordMatches = computed(() => (similarTo.value ? [] : (foundIds.value ?? [])))

  const isFiltered = computed(
    () =>
      filters.value.years !== null ||
      filters.value.set !== undefined ||
      Object.values(filters.value.values).some(Boolean),
  )

  function clear(): void {
    search.value = ''
    filters.value = noFilters()
    similarTo.value = undefined
  }

  async function findDuplicates(): Promise<void> {
    duplicates.value = (await useJobStore().waitFor(ask('works.duplicates')))?.result
  }

  function showSimilar(work: Pick<Card, 'id' | 'title'>): void {
    clear()
    similarTo.value = work
    app.screen = 'collection'
  }

  // Check that the picture files still exist, since they may have moved while the project was closed.
  watch(
    () => hasFacets.value && app.isWritable && app.project?.folder,
    async (folder) => {
      if (folder && (await ask('pictures.survey')).changed) app.dataVersion++
    },
  )
  watch(search, (text) => {
    if (text) similarTo.value = undefined
  })
  watch(
    () => app.project?.folder,
    () => {
      clear()
      foundIds.value = undefined
      facets.value = undefined
      duplicates.value = undefined
    },
    { flush: 'sync' },
  )
  // Update the list only on the Collection screen. Elsewhere, editing a work could make it drop out of the filtered
  // list.
  watchEffect(() => {
    // `concat` is much faster than `flatMap` on long lists.
    if (app.screen === 'collection') app.listedWorks = ([] as string[]).concat(...sections.value.map(({ ids }) => ids))
  })

  return {
    search,
    filters,
    similarTo,
    facets,
    sections,
    recordMatches,
    unanalysedCount,
    hasEncoder,
    isLoaded,
    isSearchingPictures,
    isFiltered,
    clear,
    showSimilar,
    duplicates,
    findDuplicates,
  }
})
