import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

/** Numeric code, where an index into a typed array is known to be in range. */
const NUMERIC_FILES = [
  'src-shared/{vectors,random,metrics/*}.ts',
  'src-main/platform/ml/{graph/*,nets/abridgement,train/linear-algebra,train/training-session}.ts',
  'src-main/data/{catalogue/pictures/bilinear,catalogue/pictures/suggest-crop,library/fuzzy-keys}.ts',
  'src-main/methods/{attributes/features,embeddings/quantised-vectors,things/term-scores}.ts',
  'src-main/methods/ger-ald/{codes/*,recogniser/{confidence,picture-tokens}}.ts',
  'src-main/methods/ger-ald/train/{code-targets,decoder-init,feature-space,sampler,teacher}.ts',
  'src-main/methods/matching/{alignment,find-frames,keypoints}.ts',
  'src-main/methods/retrieval/{drqa/segment,drqa/terms,ranker/train/task}.ts',
  'src-main/methods/topic-decoder/train-decoder/trainer.ts',
  'src-main/app/{lookup/typo-cost,search/find-works}.ts',
  'src-main/platform/ml/gguf/tensor-types.ts',
]

export default defineConfig(
  globalIgnores(['out', 'dist', '.tools', '*.docent']),
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/recommended'],
  // Prettier decides the layout.
  vue.configs['no-layout-rules'],
  { rules: { eqeqeq: 'error', 'vue/no-v-html': 'error', 'vue/require-default-prop': 'off' } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { ignores: NUMERIC_FILES, rules: { '@typescript-eslint/no-non-null-assertion': 'error' } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.vue'], languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } } },
  {
    files: ['src-*/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/await-thenable': 'error' },
  },
)
