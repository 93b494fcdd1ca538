import { z } from 'zod'
import { MODEL_ROLES, type ModelRole } from '../model-roles.ts'
import { takes } from './contract.ts'
import { languageServerSchema, type ServerCheck, serverChoiceSchema } from './language-server.ts'

export const DEVICES = ['cuda', 'dml', 'coreml', 'webgpu', 'cpu'] as const
export type Device = (typeof DEVICES)[number]

/** The settings that the user edits directly. */
const editableFields = {
  /** The name under which labels and edits are saved. */
  person: z.string().trim().max(200),
  /** Blocks every download and fetch, and any language server that is not on this computer. */
  offline: z.boolean(),
  /** An email or web address that goes with each request to Wikimedia, which requires one. */
  contact: z
    .string()
    .trim()
    .max(200)
    // Empty, an email address or a URL. `[!-'*-~]` is printable ASCII without spaces or parentheses.
    .regex(
      /^(?:|[!-'*-~]+@[\w.-]+|https?:\/\/[!-'*-~]+)$/,
      'The contact must be an email or web address, without spaces or accents.',
    ),
  device: z.enum(['auto', ...DEVICES]),
  theme: z.enum(['system', 'light', 'dark']),
}

const chosenModel = z.string().nullable().catch(null)

/** A stored value that is missing or invalid falls back to its default. */
export const settingsSchema = z.object({
  person: editableFields.person.catch(''),
  offline: editableFields.offline.catch(false),
  contact: editableFields.contact.catch(''),
  device: editableFields.device.catch('auto'),
  theme: editableFields.theme.catch('system'),
  /** For each role, the name of the chosen model. Null means the standard one. */
  ...(Object.fromEntries(MODEL_ROLES.map((role) => [role, chosenModel])) as Record<ModelRole, typeof chosenModel>),
  /** If there is one, it writes in place of the built-in language model. */
  server: languageServerSchema.nullable().catch(null),
  /** Project folders, latest first. */
  recent: z.array(z.string()).catch([]),
})
export type UserSettings = z.infer<typeof settingsSchema>

export const settingsCalls = {
  'settings.read': takes(z.void()).returns<UserSettings>(),
  'settings.change': takes(z.strictObject(editableFields).partial()).returns<UserSettings>(),
  /** It sends nothing. For an address that is not this computer, a client first shows `describeWhatIsSent`. */
  'server.set': takes(z.object({ server: serverChoiceSchema.nullable() })).returns<UserSettings>(),
  /** Asks the server for a word, and for the colours of test pictures. Nothing of the user's is sent. */
  'server.check': takes(z.void()).returns<ServerCheck>(),
}
