import { ListOrdered, Pilcrow, ScanEye, ScanSearch, Tags } from '@lucide/vue'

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
}
