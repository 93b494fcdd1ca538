<script setup lang="ts">
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui'
import { type Rewrite, REWRITE_NAMES, REWRITES } from '#shared/api/compose.ts'

defineProps<{ textName: string }>()
defineEmits<{ choose: [Rewrite] }>()
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger class="link soft" :aria-label="`Reword ${textName}`">Reword</DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="box menu" align="end" :side-offset="6">
        <DropdownMenuItem v-for="how in REWRITES" :key="how" @select="$emit('choose', how)">
          {{ REWRITE_NAMES[how] }}
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
