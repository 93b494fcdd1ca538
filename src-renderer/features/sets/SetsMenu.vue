<script setup lang="ts">
import { Layers } from '@lucide/vue'
import { DropdownMenuItem, DropdownMenuLabel } from 'reka-ui'
import { computed } from 'vue'
import { formatCount } from '#shared/text.ts'
import MenuButton from '../../components/MenuButton.vue'
import { useSelectionStore } from '../collection/selection-store.ts'
import { useSetStore } from './store.ts'

const store = useSetStore()
const selection = useSelectionStore()
const otherSets = computed(() => store.sets?.filter(({ name }) => name !== store.openName))
</script>

<template>
  <MenuButton name="Sets" :icon="Layers">
    <DropdownMenuLabel class="eyebrow">
      {{ formatCount(selection.bulkTargets.length, 'work') }}
      {{ selection.selected.length ? 'selected' : 'in the list' }}
    </DropdownMenuLabel>
    <DropdownMenuItem @select="store.create(selection.bulkTargets)">Make a new set…</DropdownMenuItem>
    <DropdownMenuItem v-for="{ name } in otherSets" :key="name" @select="store.add(name, selection.bulkTargets)"
      >Add to “{{ name }}”</DropdownMenuItem
    >
    <DropdownMenuItem
      v-if="store.openName"
      class="apart"
      :disabled="!selection.selected.length"
      @select="store.remove(store.openName, selection.selected)"
    >
      Take the selected works out of “{{ store.openName }}”
    </DropdownMenuItem>
  </MenuButton>
</template>
