// The one list of what Docent can train. The API's types, the command line, the window and app/train all derive from it.
import type { NonEmpty } from './lists.ts'
import type { ModelRole } from './model-roles.ts'

/** The icons that the Train screen can draw. Skills may share one. */
export type SkillIcon = 'tags' | 'list' | 'search' | 'paragraph' | 'eye' | 'feather' | 'input'

interface SkillDefinition {
  /** `title`, `purpose` and `icon` make the skill's card on the Train screen. */
  title: string
  purpose: string
  icon: SkillIcon
  /** The published models that training needs. `MODEL_ROLES` says what each name stands for. */
  requiredModels: ModelRole[]
  /** What a trained model can be used for, and what does that job while no trained model is in use. */
  roles: NonEmpty<{ name: string; fallback: string }>
  /** What a model's file reveals besides the project's name, in the user's words. "Figures" are its scores. */
  discloses: string
  /** The module that exports the skill's `Trainer`, from the repository's root. */
  trainerModule: `src-main/methods/${string}.ts`
}

const ATTRIBUTES_ROLE = { name: 'attributes', fallback: 'the untrained picture model' } as const
const ATTRIBUTES_DISCLOSE = 'your catalogue’s types, schools, timeframes and makers, and its pictures’ hashes'

/** In the order shown. The keys and role names are stored in projects and model files, so they never change. */
export const SKILLS = {
  attributes: {
    title: 'Attributes',
    purpose: 'Tell type, school, timeframe and maker from a picture, the way your catalogue does.',
    icon: 'tags',
    requiredModels: ['encoder'],
    roles: [ATTRIBUTES_ROLE],
    discloses: ATTRIBUTES_DISCLOSE,
    trainerModule: 'src-main/methods/attributes/train/trainers.ts',
  },
  ranker: {
    title: 'Article ranking',
    purpose: 'Find a work’s articles and propose their labels, the way your annotators do.',
    icon: 'list',
    requiredModels: [],
    roles: [{ name: 'ranker', fallback: 'the linker' }],
    discloses: 'words of your works’ titles and makers, and their final labels',
    trainerModule: 'src-main/methods/retrieval/ranker/train/trainer.ts',
  },
  recogniser: {
    title: 'Recognition',
    purpose: 'Tell from a picture alone whose work it resembles and what it shows, among all your library’s painters.',
    icon: 'search',
    requiredModels: ['encoder', 'speller'],
    roles: [{ name: 'recogniser', fallback: 'the untrained picture model' }],
    discloses: 'the entities that your works were linked to',
    trainerModule: 'src-main/methods/ger-ald/train/trainer.ts',
  },
  topics: {
    title: 'Topics',
    purpose: 'Sort sentences into content, form and context, the way your approved descriptions do.',
    icon: 'paragraph',
    requiredModels: ['reader'],
    roles: [{ name: 'topics', fallback: 'the untrained sorter' }],
    discloses: 'its figures',
    trainerModule: 'src-main/methods/language/train-topics/trainer.ts',
  },
  // The attribute classifier again, with the image encoder fine-tuned too.
  encoder: {
    title: 'Attributes, in depth',
    purpose: 'The same attributes, with the picture model itself tuned. It is slow, and may gain little.',
    icon: 'eye',
    requiredModels: ['encoder'],
    roles: [ATTRIBUTES_ROLE],
    discloses: ATTRIBUTES_DISCLOSE,
    trainerModule: 'src-main/methods/attributes/train/trainers.ts',
  },
  // The topic decoder of Explain Me the Painting. Each of the paper's three variants is a role.
  writer: {
    title: 'Decoder',
    purpose:
      'Write in the manner of your descriptions, with names from the work’s facts. Most of its prose has no source.',
    icon: 'feather',
    requiredModels: ['tagger', 'reader'],
    roles: [
      { name: 'baseline', fallback: 'no decoder' },
      { name: 'parallel', fallback: 'no decoder' },
      { name: 'conditional', fallback: 'no decoder' },
    ],
    discloses: 'the words of your descriptions and titles, and of the documents that may be quoted',
    trainerModule: 'src-main/methods/topic-decoder/train-decoder/trainer.ts',
  },
  filler: {
    title: 'Filler',
    purpose: 'Choose the name, place or date for each of a decoder’s blanks.',
    icon: 'input',
    requiredModels: ['tagger', 'filler'],
    roles: [{ name: 'filler', fallback: 'the commonest candidate' }],
    discloses: 'its figures',
    trainerModule: 'src-main/methods/topic-decoder/train-filler/trainer.ts',
  },
} as const satisfies Record<string, SkillDefinition>

/** A trainable method. */
export type Skill = keyof typeof SKILLS
export const SKILL_NAMES = Object.keys(SKILLS) as Skill[]

/** What a trained model is used for. One model at a time fills a role. */
export type TrainedRole = (typeof SKILLS)[Skill]['roles'][number]['name']

/** What does each role's job while no trained model is in use, in the user's words. */
export const ROLE_FALLBACKS = Object.fromEntries(
  SKILL_NAMES.flatMap((skill) => SKILLS[skill].roles.map(({ name, fallback }) => [name, fallback])),
) as Record<TrainedRole, string>

export const TRAINED_ROLES = Object.keys(ROLE_FALLBACKS) as TrainedRole[]
