// Turns of phrase that show what a sentence does. They match `plainText`, and none names a topic.

/** English and Chinese apart, so that text in one never pays for the other's patterns. */
export interface Cue {
  english: RegExp;
  chinese: RegExp;
}

export const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

/** "Never crashes" and "without any errors" report that nothing is wrong. */
export const RELIEF: Cue = {
  english: either(
    /\b(?<!\b(?:(?:wish|hope) (?:\w+ ){1,4}|if (?:\w+ ){1,2}))(?:no|never|without|zero|not|doesn't|hasn't|haven't|didn't|don't|no longer|rarely|seldom|hardly|barely|very few)(?: (?:any|had|experience|encountered|run into|has|an?|ever|have|more|major|serious|single|once|seen|found|noticed|experienced|annoying|real|many)){0,4} (?:\w+ (?:or|and) )?(?:crash|bug|error|glitch|lag|freez|fail|limit|problem|issue|complain|disappoint|ads?\b|adverts?\b|annoy|hassle|trouble|regret|worr|let me down)\w*(?: with (?:it )?\w+| any ?more)?/,
    /\b(?:don't|no longer|never) (?:have|need) to|\b(?:bug|ad|hassle|error|lag)[ -]free|\bused to (?:crash|freeze|lag)|\bfixe[ds] (?:the|my|all) (?:\w+ ){0,3}(?:bug|crash|problem|issue)\w*|\b(?:crash|bug|problem|issue|glitch)\w* (?:\w+ ){0,3}(?:(?:is|are|was|were|has been|have been|got) (?:now |all )?(?:fixed|resolved|solved))(?<!\b(?:until|once|when|if|hope) .{0,50})|\bdon't get me wrong|\bnot (?:too |that )?bad/,
    /\b(?:can't|cannot|couldn't) (?:\w+ )?(?:wait|imagine|live|thank|beat|complain|fault|go wrong|be (?:better|happier|easier|more)|ask for|get enough|think of|(?:\w+ ){1,4}without (?:it|this)|(?:do|function|cope|manage|survive) without|get over|have (?:asked|a better)|stop \w+ing|put (?:it|this) down|(?:say|recommend|praise) (?:\w+ ){0,2}enough)/,
    /\b(?<!\b(?:(?:wish|hope) (?:\w+ ){1,4}|if (?:\w+ ){1,2}))(?:(?:not|never|without|doesn't|didn't|won't|hardly|barely) (?:\w+ )?(?:drain|overheat|hog|eat|(?:tak|us|heat)\w* up|get\w* hot)\w*|(?:takes? up|uses) (?:very )?(?:little|less|no|hardly any)|(?:low|minimal) (?:battery|power) (?:us|consum|drain)\w*)/,
    /\b(?:thanks?|thank you) for (?:\w+ )?(?:fix|solv|resolv)\w+(?: \w+){0,4}/,
  ),
  chinese:
    /(?:不会|不再|没有?|从不|从没|无|不)(?:什么|任何|出现|一点)?(?:闪退|卡顿|掉线|过敏|广告|问题|毛病|异味|破损|油腻|刺激|失望|后悔|踩雷|贵|腻)|(?:不|没有?)(?:怎么|太|会)?(?:[耗费掉]电|发[烫热]|占(?:内存|空间))|耗电量?[很也挺]?[少低小]|离不开|没得说|没话说|无可挑剔|停不下来|希望.{0,8}(?:越来越|越做越|再接再厉|继续保持|生意兴隆)|(?:修复|解决)了.{0,8}(?:问题|bug)/,
};

/** They look like a cue or a verdict, and are neither. */
export const IDIOMS: Cue = {
  english: either(
    /(?<=\b(?:if|when|whenever|any ?time|whatever|(?:every|any)thing|(?:just|exactly|find) what|all (?:the|that) ?\w*) (?:i|you|u|we) (?:\w+ )?)(?:need|want)\w*|(?<=\b(?:there is|there's|has|have|with|love|like|you) )(?:an|the) (?:option|ability)|(?<=\b(?:who|much|my|your|their|our|no) )need\w*/,
    /(?<=\b(?:every|any)(?:one|body) )(?:should|needs)|\bwish ?lists?|\bwould give (?:it )?(?:a )?(?:zero|0|no|less)\b.*|\bmissing out|\bgood luck|\bpretty(?= \w)|\bas well\b/,
  ),
  chinese:
    /好(?=[几久多像不])|差不多|不得不|不得了|不能再|不能更|少不了|差点|不好意思|[只正刚]好|要不|怪不得|对不起|(?<=[尽赶])快|快(?=[递餐修点些去来把一两\d])|不是一般[的地]?|不建议|建议(?=大家|购买)/,
};

/** It softens a verdict: "a bit slow". */
export const HEDGE =
  /\b(?:a (?:little|bit|tad)|slight(?:ly)?|minor|somewhat)\b|有一?点|有些|稍|略|了一?点|了些|一点点/;

export const CUES = {
  /** Words that hardly mean anything but a fault. */
  fault: {
    english: either(
      /\b(?:crash|crush(?:es|ing)|freez|glitch|bugs?\b(?! me)|bugg|errors?\b|lag(?:s|g|\b)|broken?\b|unresponsive|disappear|vanish|malfunction|corrupt|flicker|stutter)/,
      /\b(?:froze|frozen|hangs|went wrong|time[ds]? ?out|force[ds]? ?(?:clos|quit|stop)\w*|(?:blank|black|white) (?:screen|page)|(?:shuts?|shutting) (?:\w+ )?(?:down|off)|locks? up|no (?:sound|audio))\b/,
      /\b(?:not|never|stop(?:s|ped)?|quit|no longer|\w+n't|dose?nt|doesent) (?!worth)(?:\w+ ){0,2}?(?:work|load|open|respond|sync|start|launch|connect|install|function)/,
      /\b(?:keeps? (?:on )?(?:clos|stopp|logg|restart|load|reload|kick|disconnect|quit)|(?:log|kick|sign|boot|throw)\w* (?:me|you) (?:out|off))/,
    ),
    chinese:
      /闪退|崩溃|卡死|卡顿|卡住|死机|[白黑灰蓝花]屏|空白|报错|出错|失败|异常|故障|失效|失灵|掉线|离线|断线|断开|超时|繁忙|乱码|坏了|[没无]有?(?:反应|响应)|不显示|不工作|不好使|无法|[连联链接登录陆打进用开搜收找加载绑定册充播]不(?:上|开|了|到|进|去|出)/,
  },
  /** Something did not happen, or cannot be done. */
  failure: {
    english: either(
      /\b(?:fail(?:s|ed|ing|ure)?|unable|stuck|declined|rejected|no longer|any ?more|not able|messed up|closes|quits|disconnects|jerky|sluggish|resets?|blank|(?:is|are|was|were|all) gone)\b/,
      /\b(?:not|never|stop(?:s|ped)?|\w+n't) (?:\w+ ){0,2}?(?:sav|show|updat|upload|download|send|receiv|play|display|appear|recogni|arriv|accept|log|sign|let(?:s|ting)? )/,
      /\b(?:can't|cannot|couldn't|won't) (?!(?:\w+ )?(?:believe|say|explain|recommend|express|describe|regret|be\b))\w/,
      /\b(?:(?:lost|deleted|erased|wiped) (?:all|my|every)|nothing happens|(?:won't|wouldn't|will not) (?:even )?let|(?:i|am|i'm) (?:\w+ )?(?:having|have|facing|getting) (?:an? |some |this )?(?:problems?|issues?|trouble)|when it works|worked .{0,40}(?:until|before)|keeps? (?:on )?(?:say|show|tell|ask|gett))/,
    ),
    chinese:
      /错误|没法|(?<!能)不能|丢失|消失|不见了|没了|[^差对少受忍舍能]不(?:了|上|开|进|到|出|起来|动|成功)/,
  },
  repair: {
    english: /\b(?:fix(?:e[ds]|ing)?|resolve|sort (?:it|this) out)\b/,
    chinese: /修复|解决|修[一正好修]|检修/,
  },
  trouble: { english: /\b(?:problems?|issues?|trouble)\b/, chinese: /问题|毛病/ },
  retry: {
    english:
      /\b(?:re-?install\w*|re-?start\w*|reboot\w*|(?:since|after) (?:\w+ ){0,3}(?:updat|upgrad)\w+|every ?time|when(?:ever)? i try)\b/,
    chinese: /重装|重启|重新|(?:更新|升级)[完了以之]*后|每次/,
  },
  /** Words that hardly mean anything but a wish. */
  wish: {
    english: either(
      /\b(?:please|pls|plz+|kindly),? (?:\w+ )?(?:add|make|allow|give|bring|provide|include|remove|increase|enable|support|put|reduce|extend|consider|offer|introduce|implement|let (?:us|me)(?! know))\b/,
      /\bwish\b(?! (?:me|(?:you|u) (?:all|the|good|luck|a)\b|i(?:'d| had| would have) (?:had|found|known|never)|i could give|to\b))|\b(?:would|wd|it'd|that'd|will|could) be (?:\w+ ){0,2}(?:nice|great|good|better|helpful|useful|awesome|cool|perfect|amazing|handy|wonderful|easier|welcome|ideal|neat|fantastic|lovely|brilliant|convenient|appreciated)/,
      /\b(?:would|i'd|we'd) (?:\w+ )?(?:love|like|prefer|appreciate)\b(?! to (?:thank|know|say))|\b(?:can|could) (?:you|u|we|they) (?:\w+ )?(?:add|make|have|get(?! (?:a fix|this|it))|bring|allow|put|include|provide|offer)\b/,
      /\b(?:(?:like|love|hop(?:e|ing)|want) to (?:see|have|be able)|(?:how|what) about (?:an?|adding)|why is there (?:still )?no|(?:needs?|ought) to be (?:an?|able)|(?:needs?|want) (?:some |a few )?more|want to .{1,60} no (?:way|option)|(?:if|hope|hopefully|when will) (?:you|u|they)(?: guys)? (?:\w+ )?(?:add|include|allow)\w*|only thing (?:\S+ ){0,3}(?:missing|lack\w*))\b|^(?:let|give) (?:us|me)\b(?! (?:know|explain|help|say|tell|start))/,
      /\b(?:feature request|(?:my|one|a|only) suggestion|i(?:'d| would)? suggest|bring (?:\w+ )?back|if only|needs? (?:an? |the )(?:way|option|ability)|needs? to (?:add|offer|put|allow|include|provide|let)|i(?: \w+)? suggest(?= \w+ing)|should (?:\w+ )?(?:add|have an?|be able|be an?|be (?:added|removed|allowed|possible|optional)|allow|let|make|include|offer))\b|^(?:just |also |and )?(?:add|allow|remove)\b/,
    ),
    chinese:
      /(?:希望|建议)(?!.{0,4}(?:改进|改善|修|解决|处理))|能不能(?!用|好好|看|修|改改)|能否|可不可以|可否|(?:请|快|求|望)(?:尽快)?(?:增加|添加|加入|支持|适配)|最好能|要是.{1,20}就|如果[能可].{1,20}就|期待.{0,6}(?:增|支持|加入|更多)|[再能可有加].{1,16}就更?(?:好|完美)了|[加出给]一?个.{1,12}(?:吧|功能|选项|开关)|加回[来去]|^我?想(?:要一?个|[给把让])|为(?:什么|啥)不能?支持/,
  },
  /** Something is wanted or absent. */
  lack: {
    english: either(
      /\b(?:should(?! (?:try|download|use|get|install|definitely|i\b))|needs|need (?:an?|to (?:be|have|add)|more|better|some)|(?:an?|the) (?:option|way) (?:to|for)|no (?:option|way|ability)|would .{1,50} if|missing|lacks?|lacking|could use|i miss)\b/,
      /\b(?:hop(?:e|ing) (?:you|they|to see|there|it|for|that)|hopefully|i want (?:to|an?|more)|(?:5|five) stars? (?:if|when|once)|if (?:you|it|they|i|we) could|any chance|(?:doesn't|not) (?:have|support|allow))\b/,
      /^(?:really |just |still )?need (?!to\b|help\b|i\b)\w/,
    ),
    chinese: /什么时候|何时|增加(?!了)|适配(?!了)|不支持|没有.{1,10}(?:功能|选项)|缺少|应该|如果能/,
  },
  /** It names something that a product could offer. */
  offering: {
    english: /\b(?:add(?:ed|ing)?|options?|features?|ability|able to|way to|support for|settings?|mode)\b/,
    chinese: /功能|选项|模式|开关|支持|增加|加上/,
  },
  /** It asks for better, without saying what. */
  urging: {
    english:
      /\b(?:improvements?|(?:be|to|please|pls|plz) improved?|needs? (?:\w+ ){0,3}(?:work|polish|tweak\w*))\b/,
    chinese: /有待|改进|改善|优化|提升|完善/,
  },
  asking: {
    english:
      /^(?:\w+,? )?(?:how (?:do|can|to|long|much|many|does|will|would|is|come)|why|what(?:'?s| is| are| do| does| can| should| happen)|where (?:is|are|do|can)|when (?:will|do|does|can|is)|(?:can|could|do|will|may|am|should) (?:i|you|we|my)|(?:is|are|does) (?:there|it|you|my))\b/,
    chinese: /[吗么呢]$|^(?:请问|如何|怎么|怎样|为什么|为啥)/,
  },
  /** A grievance that holds no word of dislike. */
  grievance: {
    english: either(
      /\b(?:too (?!good|cool|use|help|nice|beaut|amaz|awe|great|fun|much (?:good|help|use|fun))\w+|not (?:\w+ )?(?:accurate|correct)|slow\w*|expensive|overpriced|costly|limit(?:s|ed|ation|ations)?|wrong|mistakes?|false|fake|paywall|ads|incorrect|inaccurate|outdated|confusing|clunky|(?:hard|difficult|impossible) to|(?:have|has|had|forced?) to|charged)\b/,
      /\b(?:takes? (?:\w+ ){0,3}(?:time|long|forever|ages|hours|minutes)|wait(?:ed|ing)|on hold|late|rude|cancell?ed|delay\w*|still (?:no|not|\w+n't)|no ?one|nobody|no (?:response|reply|answer|help)|(?:\d+|an|two|three|four) ?(?:hours?|hrs?)|refus\w+)\b/,
    ),
    chinese:
      /太(?![好棒赞方爽牛给实喜快美值香划感可漂厉强贴])[一-鿿]|不如|每次都|又要|都要|还要|非要|强制|广告|居然|竟然|根本|[都也还]没|没有?[给带放送发]|不够|等了|小时才?|才[到送来发]|投诉|退[款货]/,
  },
  /** Something is used up or worn out, which "fast" and "easily" make worse. */
  wear: {
    english: either(
      /\b(?:drain|overheat|hog(?:s|ging)\b|guzzl|(?:heat|eat|us|chew|fill|tak)(?:e?s|ing) up|(?:eat|burn|chew)(?:s|ing) through|(?:get|becom|run)\w* (?:\w+ )?hot\b|(?:runs?|ran|wears?|wore) (?:out|down))/,
      /\b(?:(?:eat|kill|suck|consum|burn)\w*|us(?:es|ing) (?:\w+ )?(?:lot|lots|much)) (?:\w+ ){0,3}(?:battery|power|data|memory|storage|ram|space)\b|\b(?:battery|charge) (?:\w+ ){0,2}(?:dies|drops|goes|consumption|usage)/,
      /\b(?:breaks?|broke|scratch\w*|tears?|fades?|dies|ends|expires|rusts?|stains?) (?:\w+ )?(?:easily|quickly|fast)\b/,
    ),
    chinese:
      /[耗掉费]电|[耗费]流量|发[烫热]|占.{0,2}(?:内存|空间)|[用耗掉跑涨坏]得.{0,2}快|消耗.{0,3}[快大]|续航.{0,2}[短差]|很快就(?:没|坏|用完)|(?<!不)容易(?:坏|断|碎|掉|脏|刮|误)/,
  },
  /** What is good lies in the past, or with a rival. */
  elsewhere: {
    english: either(
      /\b(?:used to (?:be|love|like|work|enjoy)|(?:old|older|previous|earlier|original) (?:\w+ ){1,2}was|(?:liked|loved|preferred|miss) the (?:old|previous|earlier)|(?:was|worked|loved it) (?:\w+ ){1,3}(?:until|before|at first)|supposed to|wanted to (?:like|love)|(?:would|could)(?: have|'ve) been)\b/,
      /\b(?:(?:better|faster|easier) than (?:this|yours?)|(?:switching|moving|going back) to(?! (?:this|it|you))|(?:much|far|way) better on)\b/,
    ),
    chinese:
      /(?<!比)(?:以前|之前|原来|本来|原先|一开始|[老旧]版).{0,10}(?:好|方便|正常|不错|喜欢)|好好的|还是(?![挺很蛮一比非不]).{1,8}(?:好用|方便)|(?<!比)(?:人家|别家)|说好的|没有?.{0,3}(?:以前|之前|[老旧]版)/,
  },
  /** Approval that holds no word of praise. */
  approval: {
    english:
      /\b(?:(?:i|we) (?:really |do |also |just )?like (?!to\b)|(?:lets|allows|helps) (?:me|you|us)|saved? (?:me|my|us)|(?:has|does) (?:everything|all)|lasts (?:all|for (?:days|weeks|ages))|go[ -]to app|worth (?:it|every|the)|life ?saver|must[ -]have|well done|keep it up|(?:5|five) stars?$)/,
    chinese: /下次还|还会再|支持$|首选|最爱|一如既往|就(?:送|收)?到了|没毛病/,
  },
  thanks: { english: /\b(?:thanks?|thx|thankyou|appreciated?|kudos|grateful)\b/, chinese: /谢|辛苦/ },
  /** What follows a turn is usually the point. */
  turn: {
    english:
      /^(?:but|however|except|(?:al)?though|unfortunately|sadly)\b|\bonly thing\b|\b(?:only|one|biggest|main) (?:\w+ )?(?:problem|issue|complaint)\b|\b(?:downside|drawback|gripe|qualm)/,
    chinese: /^(?:但|不过|可是|只是|就是|可惜)|唯一|美中不足/,
  },
} satisfies Record<string, Cue>;
