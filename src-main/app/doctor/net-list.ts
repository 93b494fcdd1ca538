import type { ModelRole } from '#shared/api/models.ts'

/**
 * The neural networks that the doctor tries, with the role of the downloaded model that each needs. Nets that users
 * train need none. The roles are stored keys: 'spotter' is the image matcher, 'reader' the sentence encoder,
 * 'backbone' the topic decoder's picture network, and 'filler' the BERT that puts names into decoded sentences.
 */
export const MODEL_ROLE_BY_NET = {
  'SigLIP’s picture tower': 'encoder',
  'SigLIP’s text tower': 'encoder',
  DINOv2: 'spotter',
  SmolVLM: 'captioner',
  DETR: 'detector',
  'The name tagger': 'tagger',
  MiniLM: 'reader',
  DeBERTa: 'entailment',
  ResNet: 'backbone',
  'The filler': 'filler',
  'The recogniser': null,
  'The attention LSTM': null,
  'The topic CNN': null,
} satisfies Record<string, ModelRole | null>
export type NetName = keyof typeof MODEL_ROLE_BY_NET
