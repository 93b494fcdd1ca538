import '@fontsource-variable/inter'
import '@fontsource-variable/source-serif-4'
import './styles/theme.css'
import './styles/controls.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './App.vue'
import { useNotices } from './stores/notices.ts'

const app = createApp(App).use(createPinia())

// Whatever fails, wherever, the user reads why.
const { fail } = useNotices()
app.config.errorHandler = fail
window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault()
  fail(event.reason)
})

app.mount('#app')
