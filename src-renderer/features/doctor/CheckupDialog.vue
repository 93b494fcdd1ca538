<script setup lang="ts">
import type { Checkup } from '#shared/api/doctor.ts'
import { checkupSections } from '#shared/checkup.ts'
import ModalDialog from '../../components/ModalDialog.vue'

defineProps<{ checkup: Checkup }>()
defineEmits<{ close: []; addCuda: [] }>()
</script>

<template>
  <ModalDialog title="This computer" :width="640" @close="$emit('close')">
    <section v-for="{ heading, lines } in checkupSections(checkup)" :key="heading">
      <h3 class="eyebrow">{{ heading }}</h3>
      <p v-for="line in lines" :key="line">{{ line }}</p>
    </section>
    <p v-if="checkup.canAddCuda">
      <button class="button" @click="$emit('addCuda')">Add CUDA</button>
      <span class="soft"> For an NVIDIA card. It downloads a few hundred megabytes from Microsoft’s NuGet.</span>
    </p>
  </ModalDialog>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
</style>
