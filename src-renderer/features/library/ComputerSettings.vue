<script setup lang="ts">
import { computed } from 'vue'
import { DEVICE_NAMES } from '#shared/api/models.ts'
import type { UserSettings } from '#shared/api/settings.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import LibraryRow from './LibraryRow.vue'

const app = useAppStore()

function writableSetting<Name extends 'device' | 'offline' | 'theme'>(name: Name) {
  return computed({
    get: () => app.settings?.[name],
    set: (value: UserSettings[Name]) => void app.changeSettings({ [name]: value }),
  })
}
const device = writableSetting('device')
const offline = writableSetting('offline')
const theme = writableSetting('theme')

const { data: deviceInUse } = useQuery(() => device.value && ask('models.device'))
</script>

<template>
  <div class="box">
    <LibraryRow
      :name="deviceInUse ? `Models run on: ${deviceInUse.label}` : 'Trying the devices…'"
      :detail="deviceInUse?.reason ?? ''"
    >
      <select v-model="device" class="field" aria-label="Device">
        <option value="auto">Choose for me</option>
        <option v-for="(name, value) in DEVICE_NAMES" :key="value" :value="value">{{ name }}</option>
      </select>
    </LibraryRow>
    <LibraryRow
      name="Stay offline"
      detail="Docent uses the network only for a download, a fetch or a language server that you ask for. This blocks all but a server on this computer."
    >
      <input v-model="offline" type="checkbox" aria-label="Stay offline" />
    </LibraryRow>
    <LibraryRow name="Theme" detail="Paintings always hang on a dark wall.">
      <select v-model="theme" class="field" aria-label="Theme">
        <option value="system">As the system</option>
        <option value="light">Light</option>
        <option value="dark">Dark</option>
      </select>
    </LibraryRow>
  </div>
</template>
