/**
 * The ids of concepts in Getty's Art & Architecture Thesaurus. Docent writes the first id of each. The others, which
 * earlier drafts of Linked Art used, are only read.
 */
export const AAT = {
  'Primary Name': [300404670],
  'Accession Number': [300312355],
  Description: [300435416, 300080091, 300411780],
  'Material Statement': [300435429, 300010358],
  'Dimension Statement': [300435430, 300266036],
  'Rights Statement': [300435434],
  'Creator Description': [300435446],
  'Brief Text': [300418049],
  Artwork: [300133025],
  English: [300388277],
  Dutch: [300388256],
  French: [300388306],
  German: [300388344],
  Italian: [300388474],
  Portuguese: [300389115],
  Spanish: [300389311],
  'Possibly by': [300404272],
  Height: [300055644],
  Width: [300055647],
  cm: [300379098],
}
export type AatConcept = keyof typeof AAT
