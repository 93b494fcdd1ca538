// Nationalities, cultures and places, which catalogues give beside a maker's name or instead of one.
// Countries and languages come from Unicode's CLDR.
import { countWords } from '../text.ts'
import { expandPhrases, Lexicon, type Token, tokenize } from './tokens.ts'

const LOCALES = ['en', 'fr', 'de', 'nl', 'it', 'es', 'pt', 'sv', 'da', 'nb', 'pl']

/** Demonyms that CLDR's language names do not cover, and periods that catalogues use as cultures. */
const NATIONALITIES = `african, american, argentine, argentinian, asian, australian, austrian, belgian, brazilian, british, canadian, chilean,
  colombian, cuban, european, flemish, indian, iranian, iraqi, israeli, mexican, netherlandish, new zealander, nigerian, pakistani,
  peruvian, scandinavian, scottish, soviet, swiss, syrian, venezuelan, yugoslav, native american, anglo, franco, italo, austro, hispano,
  greco, graeco, indo, sino, bavarian, bohemian, bolognese, brescian, burgundian, castilian, cretan, emilian, ferrarese, florentine,
  franconian, genoese, lombard, milanese, neapolitan, paduan, piedmontese, prussian, rhenish, saxon, sicilian, sienese, swabian, tuscan,
  tyrolean, umbrian, valencian, venetian, westphalian, akkadian, assyrian, attic, babylonian, byzantine, celtic, coptic, corinthian,
  cycladic, cypriot, egyptian, etruscan, hellenistic, hittite, islamic, mesopotamian, minoan, mughal, mycenaean, nubian, ottoman,
  phoenician, roman, sasanian, sumerian, viking, aztec, chimú, inca, maya, mayan, moche, nasca, nazca, olmec, wari, zapotec, apache,
  cherokee, haida, hopi, inuit, lakota, pueblo, sioux, tlingit, zuni, aboriginal, akan, asante, baule, dogon, khmer, senufo,
  diné, shaker, kuba, edo, gandharan, ming, qing, qajar, joseon, goryeo, meiji,
  medieval, romanesque, gothic, renaissance, baroque,
  française, italienne, flamand/flamande, hollandais/hollandaise, allemande, espagnole, anglaise, belge, suisse, américain/américaine,
  britannique, vénitienne, romaine, flämisch, holländisch, österreichisch, schweizerisch, venezianisch, süddeutsch, norddeutsch,
  vlaams/vlaamse, hollands/hollandse, nederlandse, belgisch, italiaanse, franse, duitse, italiana, fiammingo/fiamminga, fiorentino/fiorentina,
  veneto/veneta, veneziana, lombarda, emiliano/emiliana, toscana, senese, napoletana, romana, española, flamenco/flamenca, sevillana,
  svensk, fransk, tysk, italiensk, holländsk, flamländsk, nederländsk, engelsk, spansk`

/** Regions, former states and centres of art. Other towns are recognised only by their position among life dates. */
const PLACES = `africa, america, asia, europe, oceania, england, scotland, wales, britain, great britain, uk, usa, u.s.a., holland, flanders,
  low countries, nederlanden, gandhara, persia, korea, tibet, turkey, burma, siam, ussr, anatolia, mesopotamia, byzantium, alsace, andalusia, bavaria, bohemia,
  brabant, brittany, burgundy, castile, catalonia, crete, franconia, lombardy, normandy, piedmont, provence, prussia, rajasthan, rhineland,
  saxony, sicily, silesia, staffordshire, swabia, tuscany, tyrol, umbria, westphalia, yorkshire, amsterdam, antwerp, antwerpen, anvers,
  arles, athens, atlanta, augsburg, barcelona, basel, beijing, berlin, birmingham, bologna, boston, bruges, brugge, brussels, bruxelles,
  budapest, cairo, chicago, cologne, constantinople, copenhagen, delft, den haag, dordrecht, dresden, dublin, düsseldorf, edinburgh, faenza,
  ferrara, firenze, florence, frankfurt, geneva, genoa, ghent, glasgow, haarlem, hamburg, istanbul, iznik, jingdezhen, köln, kraków, kyoto,
  leiden, limoges, lisbon, liverpool, london, londres, los angeles, lyon, madrid, manchester, mantua, meissen, milan, milano, moscow,
  münchen, munich, naples, napoli, new york, nuremberg, nürnberg, oslo, padua, paris, parma, philadelphia, pisa, prague, roma, rome,
  rotterdam, rouen, san francisco, seville, sevilla, sèvres, sheffield, siena, st petersburg, stockholm, strasbourg, the hague, tokyo,
  toledo, tournai, turin, ulm, urbino, utrecht, valencia, venezia, venice, verona, vienna, warsaw, wien, zurich,
  california, connecticut, illinois, massachusetts, new england/jersey/mexico, ohio, pennsylvania, texas`

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']

function namesInCldr(type: 'region' | 'language'): string[] {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  const english = new Intl.DisplayNames('en', { type, fallback: 'none' })
  const assignedCodes = codes
    .map((code) => (type === 'region' ? code.toUpperCase() : code))
    .filter((code) => english.of(code))
  return LOCALES.flatMap((locale) => {
    const names = new Intl.DisplayNames(locale, { type, fallback: 'none' })
    return assignedCodes.flatMap((code) => names.of(code) ?? [])
  })
}

let origins: Lexicon<'nationality' | 'place'> | undefined

/** The nationality or place that starts at a token. The lexicon is built on first use. */
export function matchOrigin(tokens: Token[], start: number) {
  origins ??= new Lexicon<'nationality' | 'place'>()
    .add('nationality', [...expandPhrases(NATIONALITIES), ...namesInCldr('language')])
    .add('place', [...expandPhrases(PLACES), ...namesInCldr('region')])
  return origins.matchAt(tokens, start)
}

/** Demonyms that art history uses with "school". One says "the Dutch school", but not "the Aztec school". */
const SCHOOLS = new Lexicon<true>().add(
  true,
  expandPhrases(`american, austrian, belgian, bohemian, bolognese, british, canadian, catalan, czech, danish, dutch, english, ferrarese, finnish,
    flemish, florentine, french, genoese, german, hungarian, irish, italian, lombard, milanese, neapolitan, netherlandish, norwegian, polish,
    portuguese, russian, scottish, sienese, spanish, swedish, swiss, tuscan, umbrian, venetian`),
)

const isSchool = (tokens: Token[]) => SCHOOLS.meaningOf(tokens.slice(-1)) !== undefined

/** `Dutch`. The column may also hold a country or a culture, which is no adjective. */
export function schoolAdjective(school: string): string | undefined {
  const name = school
    .split(' ')
    .filter((word) => word.toLowerCase() !== 'school')
    .join(' ')
  return countWords(name) === 1 && isSchool(tokenize(name)) ? name : undefined
}
