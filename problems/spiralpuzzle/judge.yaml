aliases: ["codevs1225", "wikioi1225", "1225", "P1379", 八数码难题]
reference: spiralpuzzle
memory_limit: 125

groups:
  secret/basic: 30
  secret/deep: 30
  secret/tricky: 40

# data/ is made from these. The group "tricky" is what tools/choose_tests picks.
recipe:
  sample/1: {input: "283104765\n"}

  secret/basic/01-solved: {input: "123804765\n"}
  secret/basic/02-one-move-down: {input: "103824765\n"}
  secret/basic/03-one-move-up: {input: "123864705\n"}
  secret/basic/04-one-move-right: {input: "123084765\n"}
  secret/basic/05-one-move-left: {input: "123840765\n"}
  secret/basic/06-leading-zero: {input: "023184765\n"}
  secret/basic/07-blank-top-right: {input: "830214765\n"}
  secret/basic/08-blank-centre: {input: "813702654\n"}
  secret/basic/09-blank-bottom-left: {input: "281743065\n"}
  secret/basic/10-blank-bottom-right: {input: "783614250\n"}

  secret/deep/01-random: {kind: solvable, depth: [26, 28], seed: 3}
  secret/deep/02-twenty-nine-moves: {kind: solvable, depth: [29, 29], seed: 1}
  secret/deep/03-deepest: {input: "261408357\n"}
  secret/deep/04-deepest-leading-zero: {input: "051268347\n"}

  secret/tricky/01-misleads-a-search: {input: "123054786\n"}
  secret/tricky/02-misleads-a-search: {input: "124836705\n"}
  secret/tricky/03-misleads-a-search: {input: "103852764\n"}
  secret/tricky/04-misleads-a-search: {input: "123870645\n"}
  secret/tricky/05-misleads-a-search: {input: "130852764\n"}
  secret/tricky/06-misleads-a-search: {input: "123875604\n"}
  secret/tricky/07-misleads-a-search: {input: "123085674\n"}
  secret/tricky/08-misleads-a-search: {input: "413270658\n"}
  secret/tricky/09-misleads-a-search: {input: "084725631\n"}
  secret/tricky/10-misleads-a-search: {input: "702651438\n"}
  secret/tricky/11-misleads-a-search: {input: "581267403\n"}
  secret/tricky/12-misleads-a-search: {input: "487125036\n"}
  secret/tricky/13-misleads-a-search: {input: "187345062\n"}
  secret/tricky/14-misleads-a-search: {input: "240316578\n"}
  secret/tricky/15-misleads-a-search: {input: "185462370\n"}
  secret/tricky/16-misleads-a-search: {input: "087516243\n"}
  secret/tricky/17-misleads-a-search: {input: "837450162\n"}
  secret/tricky/18-misleads-a-search: {input: "476185203\n"}
  secret/tricky/19-misleads-a-search: {input: "406231578\n"}
  secret/tricky/20-misleads-a-search: {input: "420581637\n"}
  secret/tricky/21-misleads-a-search: {input: "043562871\n"}
  secret/tricky/22-misleads-a-search: {input: "547082631\n"}
  secret/tricky/23-misleads-a-search: {input: "506278341\n"}
  secret/tricky/24-misleads-a-search: {input: "746185302\n"}
  secret/tricky/25-misleads-a-search: {input: "756082341\n"}

fresh:
  secret/basic: {kind: solvable, depth: [5, 16]}
  secret/deep: {kind: solvable, depth: [24, 29]}
  secret/tricky: {kind: solvable, depth: [18, 26]}

translations:
  zh:
    "fewest moves: {}": "最少步数：{0}"
    # The names of groups and tests, without their numbers.
    sample: 样例
    secret: 正式
    basic: 基础
    solved: 已是目标状态
    one-move-down: 向下一步
    one-move-up: 向上一步
    one-move-right: 向右一步
    one-move-left: 向左一步
    leading-zero: 以0开头
    blank-top-right: 空格在右上
    blank-centre: 空格在中央
    blank-bottom-left: 空格在左下
    blank-bottom-right: 空格在右下
    deep: 深层
    random: 随机
    twenty-nine-moves: 二十九步
    deepest: 步数最多
    deepest-leading-zero: 步数最多且以0开头
    tricky: 易错
    misleads-a-search: 易误导搜索
    fresh: 随机生成
