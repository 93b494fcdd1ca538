import { Feather, ListOrdered, Pilcrow, ScanEye, ScanSearch, Tags, TextCursorInput } from '@lucide/vue'

export const SKILL_WORDS = {
  attributes: {
    icon: Tags,
    name: 'Attributes',
    purpose: 'Tell type, school, timeframe and maker from a picture, the way your catalogue does.',
  },
  ranker: {
    icon: ListOrdered,
    name: 'Article ranking',
    purpose: 'Find a work’s articles and propose their labels, the way your annotators do.',
  },
  recogniser: {
    icon: ScanSearch,
    name: 'Recognition',
    purpose: 'Tell from a picture alone whose work it resembles and what it shows, among all your library’s painters.',
  },
  topics: {
    icon: Pilcrow,
    name: 'Topics',
    purpose: 'Sort sentences into content, form and context, the way your approved descriptions do.',
  },
  encoder: {
    icon: ScanEye,
    name: 'Attributes, in depth',
    purpose: 'The same attributes, with the picture model itself tuned. It is slow, and may gain little.',
  },
  writer: {
    icon: Feather,
    name: 'Decoder',
    purpose: 'Write on a picture in the manner of your descriptions, with blanks for names. Its prose has no source.',
  },
  filler: {
    icon: TextCursorInput,
    name: 'Filler',
    purpose: 'Choose the name, place or date for each of a decoder’s blanks.',
  },
}
