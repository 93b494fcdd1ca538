import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Checkup } from '#shared/api/doctor.ts'
import { ask } from '../../engine.ts'
import { useJobStore } from '../../stores/jobs.ts'

/** Which of the Help menu's dialogs is open. */
export const useHelpStore = defineStore('help', () => {
  const showsShortcuts = ref(false)
  const checkup = shallowRef<Checkup>()

  async function runCheckup(): Promise<void> {
    checkup.value = (await useJobStore().waitFor(ask('doctor.examine', {})))?.result
  }

  async function addCuda(): Promise<void> {
    checkup.value = undefined
    if (await useJobStore().waitFor(ask('doctor.addCuda'))) await runCheckup()
  }

  return { showsShortcuts, checkup, runCheckup, addCuda }
})
