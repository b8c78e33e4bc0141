import { type Grave, graveSchema } from "../vocabulary";
import { either } from "./cues";

/** Reading stops here, so that a cell of any length costs little. */
export const MAX_GRAVE_LENGTH = 40_000;

// What people make or collect. A bag, a signal or one's patience is lost too, and is no data.
const WORK =
  "(?:data|notes?|files?|documents?|photos|pictures|pics|videos|recordings?|bookmarks?|favou?rites|passwords|contacts|messages|chats?|conversations?|emails|history|progress|saves|saved \\w+|projects?|drafts?|entries|playlists?|recipes|library|backups?|lists|tasks)";
const OWNED = `(?:(?:all|half|most|some|many|several|a lot|a few|hundreds|(?:a |\\w+ )?(?:year|month|week|day|hour)'?s'?(?: worth)?) (?:of )?(?:my |our |the |your )?|my |our )(?:(?!and |to |in |on |with |for )[\\w']+ ){0,2}`;
// Whatever someone has lost all of is taken for data, unless it is a belonging, a feeling, time or money.
const NO_DATA =
  "(?:luggage|bag(?:gage|s)?|suitcases?|belongings|stuff|things|items|clothes|clothing|gear|keys|parcels?|packages?|shopping|groceries|food|mail|time|\\w+days?|days?|hours|minutes|morning|afternoon|evening|night|weekend|sleep|patience|faith|trust|respect|hope|confidence|interest|motivation|enthusiasm|energy|love|loyalty|goodwill|sympathy|temper|sanity|dignity|mind|will|desire|appetite|joy|fun|charm|appeal|magic|worries|doubts|fears|stress|anxiety|pain|aches|acne|spots|wrinkles|symptoms|problems|issues|troubles|concerns|bugs|ads|money|cash|savings|winnings|bets|coins|chips|lives|games|matches|battles|races|friends|family|customers|clients|business|hair|teeth|weight|pounds|fat|signal|connections?|reception|bars|battery|charge|power|heat|colou?r|flavou?r|way)";
const ANYTHING = `(?!(?:(?!and |to |in |on |with |for |after |of |i )[\\w']+ ){0,2}${NO_DATA}\\b)\\w+`;
const VANISHED = "(?:disappear(?:s|ed|ing)?|vanish(?:es|ed|ing)?)";
const ADVISED = "(?:told|tells|telling|advised|advises|advising|recommend(?:ed|s)|suggest(?:ed|s))";
const MEDICINE =
  "(?:medications?|medicines?|meds|insulin|pills|tablets|antibiotics|antidepressants|chemo\\w*|inhaler|dos(?:e|age))";
const MONEY_TAKEN = "(?:charged|billed|debited|deducted)";
const ACCOUNT = "(?:account|card|email|password|profile|wallet|data|information|identity)s?";

const REPORTS: Record<Grave, RegExp> = {
  data_loss: either(
    new RegExp(`\\b(?:lost|loses|losing) all (?:of )?(?:my|our|the) ${ANYTHING}`),
    new RegExp(`\\ball (?:of )?(?:my|our) ${ANYTHING} (?:(?!not |never |and |but )\\w+ ){0,3}${VANISHED}\\b`),
    new RegExp(`\\b(?:lost|loses|losing) ${OWNED}(?:${WORK}|work)\\b(?! plan| connection| signal)`),
    new RegExp(
      `\\b(?:i|we|i've|and)(?: have| just| now)? lost (?:(?:an?|the|two|three|important|saved) ){0,2}${WORK}\\b`,
    ),
    new RegExp(
      `(?<!\\b(?:i|we|i've|i had|i have|and|accidentally|i just) )\\b(?:deleted|erased|erases|wiped|wipes|destroyed|corrupted|overwrote|deletes) (?:out )?${OWNED}(?:${WORK}|work)\\b`,
    ),
    new RegExp(
      `\\b${WORK} (?:(?:are|is|was|were|have|has|had|been|got|gets?|all|just|now|suddenly|completely|simply|keeps?|will|be|started|to) ){0,4}(?:disappear(?:s|ed|ing)?|vanished|gone(?! (?:through|up|down|to|from bad))|wiped|erased|corrupted)\\b`,
    ),
    new RegExp(`\\b${WORK} (?:(?:are|is|was|were|have|has|been|got|gets?|all) ){1,3}lost\\b`),
    new RegExp(
      `\\b(?:all )?my (?:\\w+ )?${WORK} (?:(?:were|was|have|has|been|got|gets?|are|all) ){1,3}deleted\\b`,
    ),
    /\b(?:data loss|loss of data|lost data|(?:deleted|erased|wiped) everything i|everything i (?:\w+ ){1,3}(?:is|was) gone)\b/,
    /(?:数据|记录|笔记|照片|文件|文档|书签|收藏|存档|进度|联系人|歌单|草稿)[^，。！？,.!?\s不没会]{0,6}(?:丢失|丢了|没了|没有了|不见了|消失|清空了|被清空|被删)|丢失?了?(?:数据|文件|存档)/,
  ),
  safety: either(
    /\b(?:caught (?:on )?fire|catch(?:es|ing) fire|burst into flames|(?:started|began) (?:smoking|sparking|a fire)|smoke (?:came|coming|pouring) (?:out|from)|burning smell|electric(?:al)? shock|electrocuted|gas leak|carbon monoxide (?:leak|poison))/,
    /\b(?:battery|charger|device|unit|heater|glass|bottle|lid) (?:\w+ ){0,2}(?:exploded|swelled|swollen|melted)\b|\bbrakes? (?:failed|stopped working)/,
    /\b(?:food poisoning|allergic reaction|anaphylactic|(?:into|had|caused) anaphylaxis|(?:fire|choking|safety) hazard|chemical burn|(?:burn(?:ed|t)|scalded|sliced|injured) my (?:hand|finger|skin|face|arm|leg|child|son|daughter)s?)\b/,
    /\b(?:(?:was|were|got) (?:\w+ly )?(?:injured|assaulted|groped)|(?:nearly|almost) (?:caused an? (?:accident|crash)|choked)|driver was drunk|(?:glass|metal|needle) in (?:my|the|our) (?:food|meal|salad|soup|drink))\b/,
    /\b(?:told|encouraged|tells|telling) (?:me|my \w+) to (?:kill|harm|hurt) (?:my|him|her)self/,
    /\b(?:(?:dangerous(?:ly)?|harmful|unsafe|deadly|life[ -]threatening) (?:(?:wrong|bad|incorrect) )?(?:medical|health|dos(?:age|ing)|drug|medication) (?:advice|information|instructions)|(?:medical|health|dos(?:age|ing)) advice (?:(?:it|that|gave|gives|me|is|was|very|really|downright) ){1,5}(?:dangerous|harmful|unsafe))\b/,
    new RegExp(
      `(?<!\\b(?:doctor|gp|nurse|pharmacist|vet) )\\b${ADVISED} (?:me |us |my \\w+ )?(?:(?:to |i )?(?:stop|quit|double|triple) (?:taking )?(?:my|his|her|the) (?:\\w+ )?${MEDICINE}|(?:to take |taking )?an? (?:(?:lethal|fatal|toxic|dangerous|unsafe) dos(?:e|age)|overdose)|(?:to )?(?:drink|inject)(?:ing)? bleach)\\b`,
    ),
    /漏电(?!保)|触电|起火|着火|自燃|冒烟|爆炸了(?!一样)|发生爆炸|[煤燃]气泄[漏露]|烧焦味|[烫割烧]伤|食物中毒|上吐下泻|[吃喝][^。！？]{0,8}(?:拉肚子|腹泻)|吃出了?(?:玻璃|钢丝|铁丝|钉子)|刹车失灵|安全隐患/,
  ),
  security: either(
    new RegExp(
      `\\b${ACCOUNT} (?:(?:was|were|is|are|has|have|had|been|got|being) ){1,3}(?:hacked|compromised|breached|hijacked|taken over|leaked|exposed)\\b`,
    ),
    /\b(?:(?:password|data|information|identity|account)s? (?:(?:was|were|has|have|been|got) ){1,2}stolen|(?:i|we)(?: was| were| got|'ve been| have been) hacked|hacked (?:into )?(?:my|our) |stole my identity)/,
    /\b(?:some(?:one|body)|a stranger|hackers?) (?:(?:else|has|had|is|was) ){0,2}(?:logged in(?:to| to)|accessed|got into|took over|gained access to|using) (?:my|our) (?:\w+ )?account/,
    /\b(?:data (?:breach|leak)|security (?:hole|flaw|breach|vulnerability)|unauthori[sz]ed (?:access|log ?ins?)|victim of identity theft|passwords? (?:\w+ ){0,3}in plain ?text)/,
    /\b(?:see|saw|seeing|shows?|showed|showing|shown) (?:me )?(?:some(?:one|body) else's|(?:an)?other (?:user|people|person|customer)(?:'s|s')) (?:\w+ )?(?:data|account|messages|chats?|conversations?|details|address|orders?|invoices?|information)/,
    /(?:账号|帐号|账户|密码|号)被盗|盗号|盗刷|(?:隐私|信息|数据|密码)被?泄[露漏]|泄[露漏]了?(?:用户|我的|个人)|安全漏洞|(?:别人|陌生人)[^，。！？]{0,4}(?:登[录陆]了?|控制了?)我[的家]/,
  ),
  wrong_charge: either(
    new RegExp(
      `\\b${MONEY_TAKEN} (?:(?!it |the batt)[\\w$.]+ ){0,3}(?:twice|two times|three times|double)\\b(?! (?:as|the|a (?:day|week)|what))`,
    ),
    /\b(?:double[ -](?:charg|bill)(?:ed|ing|es?)|over-?charged|duplicate (?:charge|payment|transaction)s?|(?:unauthori[sz]ed|fraudulent) (?:charge|payment|transaction|withdrawal|debit|purchase)s?|(?:wrongly|wrongfully|incorrectly) (?:charged|billed))\b/,
    new RegExp(
      `\\b(?:${MONEY_TAKEN}|charging|billing|took (?:\\w+ )?money) (?:[\\w$.']+,? ){0,6}(?:(?:after|though|despite) (?:(?:i|we|i'd|i've|had|have|already|having) ){0,3}(?:cancel|unsubscrib)|without (?:my |our |any )?(?:permission|consent|authori[sz]ation))`,
    ),
    /\b(?:cancell?ed|unsubscribed)\b[^.!?]{0,60}\bstill (?:(?:being|getting|got|get|was) )?(?:charg|bill)(?:ed|ing)\b/,
    /\b(?:charged|billed) (?:me |us )?(?:the wrong (?:amount|price)|for (?:\w+ ){1,4}(?:i|we) (?:never|didn't|did not) (?:order|buy|make|sign|receive|get|want|authori))/,
    /\b(?:money|amount|payment) (?:\w+ ){0,2}(?:deducted|debited|taken)\b[^.!?]{0,30}\bbut\b[^.!?]{0,30}(?:\bno|n't|\bnever|\bfail)/,
    /(?:重复|多|乱|误|私自|擅自|无故|莫名|偷偷)扣了?我?(?:费|款|钱)|重复(?:收费|支付)|扣了?(?:两|2|三)[次遍]|多收了?我?[\d一两三五十]{0,4}[元块钱]|(?:取消|退订)[^。！？]{0,10}[还仍又][^。！？]{0,3}扣[费款钱]/,
  ),
};

/** Every report holds one of these, and few other rows do, so most rows cost one quick search. */
const HINTS: Record<Grave, RegExp> = {
  data_loss:
    /\blos[tesi]|delet|eras|wipe|destro|corrup|overwr|disappear|vanish|gone|丢|没有?了|不见|消失|清空|被删/,
  safety:
    /danger|harmful|unsafe|deadly|threat|dos[ea]|medic|meds|insulin|pills|tablets|antib|antid|chemo|inhaler|bleach|fire\b|flame|smok|spark|burn|electr|leak|poison|explod|swell|swoll|melt|brake|allerg|anaph|hazard|scald|slice|injur|assault|grope|caused|choke|drunk|(?:glass|metal|needle) in|(?:kill|harm|hurt) |[电火燃烟炸泄焦伤毒泻肚]|吃出|刹车|隐患/,
  security:
    /hack|compromis|breach|hijack|taken over|leak|expos|stole|(?:my|our) (?:\w+ )?account|security|authori|theft|plain ?text|else\W|other (?:use|pe|cus)|[盗泄]|漏洞|[别生]人/,
  wrong_charge: /charg|bill|debit|deduct|duplic|fraud|authori|took|taken|扣|重复|多收/,
};
const ANY_HINT = new RegExp(either(...Object.values(HINTS)), "i");

/** What leads up to a report that is only denied, feared or asked about. */
const UNREAL = either(
  /\b(?:never|not|no|\w+n't|dont|without|zero|prevents?|avoid|against|stop)(?: (?:ever|once|yet|been|be|get|got|had|have|has|any|an?|more|want|to|about|worry|worrying|risk|of|me|you|from|my|the)){0,5} $/,
  /\b(?:if|in case|whether|afraid|scared|worried|worry|fear|risk|would(?:'ve)?|could(?:'ve)?|might|will i|thought|used to)(?: [\w']+){0,3} $/,
  /(?:不会|没有|没出现|不用|担心|怕|以为|防止|避免|以免|万一|如果)[^，。！？,.!?\s]{0,5}$|[不没无防]$/,
);
const LEAD_LENGTH = 50;
const SEARCHES = graveSchema.options.map((grave) => ({ grave, pattern: new RegExp(REPORTS[grave], "g") }));

/** Whether a text reports data loss, danger, a breach or a wrong charge. It would rather miss one than cry wolf. */
export function findGrave(text: string): Grave | null {
  const start = text.slice(0, MAX_GRAVE_LENGTH);
  if (!ANY_HINT.test(start)) return null;
  const plain = start.toLowerCase().replace(/’|&#0?39;|&apos;|&#x27;/g, "'");
  for (const { grave, pattern } of SEARCHES) {
    if (!HINTS[grave].test(plain)) continue;
    pattern.lastIndex = 0;
    for (let found = pattern.exec(plain); found; found = pattern.exec(plain)) {
      if (!UNREAL.test(plain.slice(Math.max(0, found.index - LEAD_LENGTH), found.index))) return grave;
    }
  }
  return null;
}
