/** Not nets: the spelling dictionaries of other languages. */
export const DICTIONARY_ROLES = [
  'dictionary-fr',
  'dictionary-de',
  'dictionary-es',
  'dictionary-it',
  'dictionary-pt',
] as const

/** What a published model is used for. The names are stored in the settings, so they never change. */
export const MODEL_ROLES = [
  'encoder', // The image and text encoder
  'spotter', // The image matcher, which finds a work in a photograph
  'speller', // The tokenizer of entity codes
  'captioner', // The vision-language model that describes a picture
  'detector', // The object detector
  'tagger', // The named-entity tagger
  'reader', // The sentence encoder
  'backbone', // The image network whose feature maps the topic decoders attend to
  'filler', // The language model that fills the slots of masked sentences
  'entailment', // The model that tells whether a passage bears a sentence out
  'language', // The language model that composes and rewords texts
  'iconclass', // Not a net: the classification that names the subjects which the handbook lacks
  ...DICTIONARY_ROLES,
] as const
export type ModelRole = (typeof MODEL_ROLES)[number]
