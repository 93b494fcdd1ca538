// Opens a published model's folder: its config, and the header of its weights. The engine loads this file too, so
// it must not import onnxruntime.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { ModelRole } from '#shared/model-roles.ts'
import { Problem } from '#shared/problem.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { Safetensors } from '../graph/safetensors.ts'
import { bertSchema, MASKED_LM_HEAD } from '../nets/bert.ts'
import { DEBERTA_WORD_TABLE, debertaSchema } from '../nets/deberta.ts'
import { detrSchema } from '../nets/detr.ts'
import { dinoSchema } from '../nets/dinov2.ts'
import { resnetSchema, STEM_WEIGHT } from '../nets/resnet.ts'
import { siglipSchema, TEXT_EMBEDDING_TABLE } from '../nets/siglip.ts'
import { smolVlmSchema, TOKEN_EMBEDDING_TABLE } from '../nets/smolvlm.ts'
import { readIconclassFiles } from './iconclass-folder.ts'

/** `description` says what the file should describe, for the error message. */
export function readModelJson<Value>(path: string, schema: z.ZodType<Value>, description: string): Value {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    const explained = fileProblem(path, error)
    if (explained instanceof Problem) throw explained
    throw new Problem(`${path} does not describe ${description}. Choose the folder of one.`)
  }
}

/** Throws if the checkpoint lacks `requiredTensor`, which means that the checkpoint belongs to another net. */
function openModel<Config>(folder: string, schema: z.ZodType<Config>, description: string, requiredTensor: string) {
  const config = readModelJson(join(folder, 'config.json'), schema, description)
  const path = join(folder, 'model.safetensors')
  try {
    const checkpoint = new Safetensors(path)
    checkpoint.locate(requiredTensor)
    return { config, checkpoint }
  } catch (error) {
    throw fileProblem(path, error)
  }
}

/** The logit that a text describes a picture is `scale * cosine + bias`. */
export function openSiglip(folder: string) {
  const model = openModel(folder, siglipSchema, 'a fixed-resolution SigLIP model', TEXT_EMBEDDING_TABLE)
  const scalar = (name: string) => model.checkpoint.read(name).values[0] ?? 0
  return { ...model, scale: Math.exp(scalar('logit_scale')), bias: scalar('logit_bias') }
}

export const openDino = (folder: string) =>
  openModel(folder, dinoSchema, 'a DINOv2 model, small to large', 'embeddings.cls_token')
export const openSmolVlm = (folder: string) =>
  openModel(folder, smolVlmSchema, 'a SmolVLM model', TOKEN_EMBEDDING_TABLE)
export const openDetr = (folder: string) =>
  openModel(folder, detrSchema, 'a DETR model', 'model.backbone.conv_encoder.model.conv1.weight')
export const openResnet = (folder: string) =>
  openModel(folder, resnetSchema, 'a ResNet of 50 layers or more', STEM_WEIGHT).checkpoint

export const openDeberta = (folder: string) =>
  openModel(folder, debertaSchema, 'a DeBERTa V3 model for entailment', DEBERTA_WORD_TABLE)

const openBert = (folder: string, requiredTensor: string) =>
  openModel(folder, bertSchema, 'a BERT model', requiredTensor)
/** The BERT that tags named entities. */
export const openTagger = (folder: string) => openBert(folder, 'classifier.weight')
export const openMaskedBert = (folder: string) => openBert(folder, `${MASKED_LM_HEAD}.dense.weight`)
export const openSentenceBert = (folder: string) => openBert(folder, 'embeddings.word_embeddings.weight')

const wordPieceSchema = z.looseObject({
  model: z.looseObject({
    type: z.literal('WordPiece').optional(),
    vocab: z.record(z.string(), z.int()),
    unk_token: z.string(),
  }),
})

export function openWordPiece(folder: string) {
  return readModelJson(join(folder, 'tokenizer.json'), wordPieceSchema, 'a WordPiece tokenizer')
}

/** By stored role name. Each throws, with the reason, if the folder does not hold a model for that role. */
export const MODEL_OPENERS: Partial<Record<ModelRole, (folder: string) => unknown>> = {
  encoder: openSiglip,
  spotter: openDino,
  speller: openWordPiece,
  captioner: openSmolVlm,
  detector: openDetr,
  tagger: openTagger,
  reader: openSentenceBert,
  backbone: openResnet,
  filler: openMaskedBert,
  entailment: openDeberta,
  iconclass: readIconclassFiles,
}
