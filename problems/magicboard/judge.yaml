aliases: ["sicily1150", "1150", 魔板]
reference: magicboard
memory_limit: 32

groups:
  secret/basic: 20
  secret/limits: 30
  secret/queries: 25
  secret/tricky: 25

# data/ is made from these. The group "tricky" is what tools/choose_tests picks.
recipe:
  sample/1: {input: "4\n5 8 7 6\n4 1 2 3\n3\n8 7 6 5\n1 2 3 4\n-1\n"}

  secret/basic/01-start: {input: "5\n1 2 3 4\n8 7 6 5\n-1\n"}
  secret/basic/02-operation-a: {input: "2\n8 7 6 5\n1 2 3 4\n-1\n"}
  secret/basic/03-operation-b: {input: "3\n4 1 2 3\n5 8 7 6\n-1\n"}
  secret/basic/04-operation-c: {input: "2\n1 7 2 4\n8 6 3 5\n-1\n"}
  secret/basic/05-order-matters: {input: "4\n4 8 1 3\n5 7 2 6\n4\n4 1 7 2\n5 8 6 3\n-1\n"}
  secret/basic/06-same-operation-thrice: {input: "5\n2 3 4 1\n7 6 5 8\n5\n1 3 6 4\n8 2 7 5\n9\n2 4 5 1\n7 3 6 8\n-1\n"}
  secret/basic/07-random: {kind: solvable, depth: [3, 7], queries: 5, seed: 1}

  secret/limits/01-n-zero-start: {input: "0\n1 2 3 4\n8 7 6 5\n-1\n"}
  secret/limits/02-n-zero-one-away: {input: "0\n8 7 6 5\n1 2 3 4\n0\n4 1 2 3\n5 8 7 6\n0\n1 7 2 4\n8 6 3 5\n-1\n"}
  secret/limits/03-n-one: {input: "1\n1 7 2 4\n8 6 3 5\n1\n5 8 7 6\n4 1 2 3\n1\n8 7 6 5\n1 2 3 4\n1\n1 2 3 4\n8 7 6 5\n-1\n"}
  secret/limits/04-n-equals-distance: {input: "2\n8 6 3 5\n1 7 2 4\n3\n3 4 8 1\n6 5 7 2\n4\n3 5 4 1\n6 7 8 2\n5\n3 7 5 1\n6 8 4 2\n6\n1 5 6 8\n2 4 3 7\n7\n8 2 1 3\n7 5 6 4\n8\n8 2 1 6\n7 4 5 3\n9\n3 7 8 1\n4 5 2 6\n-1\n"}
  secret/limits/05-n-one-below: {input: "2\n2 3 4 1\n7 6 5 8\n3\n6 8 1 7\n3 5 4 2\n4\n7 6 8 1\n2 3 5 4\n5\n1 7 2 3\n8 5 6 4\n6\n3 1 7 2\n4 8 5 6\n7\n3 7 8 6\n4 2 1 5\n8\n2 6 4 3\n7 5 8 1\n9\n7 5 8 1\n2 6 4 3\n-1\n"}
  secret/limits/06-n-ten-first-board: {input: "10\n4 6 5 2\n3 8 1 7\n-1\n"}
  secret/limits/07-n-ten-last-board: {input: "10\n5 1 2 7\n4 6 8 3\n-1\n"}
  secret/limits/08-n-ten-one-below: {input: "10\n2 4 6 5\n7 3 8 1\n-1\n"}
  secret/limits/09-n-ten-near-target: {input: "10\n4 1 2 3\n5 8 7 6\n10\n1 2 3 4\n8 7 6 5\n10\n8 7 2 3\n4 1 5 6\n-1\n"}
  secret/limits/10-deepest-board: {input: "10\n4 3 1 2\n8 7 6 5\n-1\n"}
  secret/limits/11-one-swap: {input: "7\n2 1 3 4\n8 7 6 5\n6\n1 2 3 4\n8 7 5 6\n8\n1 2 3 4\n5 6 7 8\n-1\n"}

  secret/queries/01-repeated: {input: "5\n5 7 2 6\n4 8 1 3\n5\n5 7 2 6\n4 8 1 3\n5\n5 7 2 6\n4 8 1 3\n-1\n"}
  secret/queries/02-same-target-n-falls: {input: "6\n6 4 5 2\n3 8 7 1\n5\n6 4 5 2\n3 8 7 1\n4\n6 4 5 2\n3 8 7 1\n0\n6 4 5 2\n3 8 7 1\n-1\n"}
  secret/queries/03-same-target-n-rises: {input: "0\n7 4 5 8\n6 3 1 2\n5\n7 4 5 8\n6 3 1 2\n6\n7 4 5 8\n6 3 1 2\n10\n7 4 5 8\n6 3 1 2\n-1\n"}
  secret/queries/04-long-then-short: {input: "9\n8 7 6 3\n1 4 2 5\n9\n1 7 2 4\n8 6 3 5\n9\n1 2 3 4\n8 7 6 5\n9\n6 5 7 2\n3 4 8 1\n-1\n"}
  secret/queries/05-after-a-miss: {input: "3\n7 8 1 2\n6 5 4 3\n3\n4 8 1 3\n5 7 2 6\n2\n7 6 5 4\n8 3 1 2\n0\n1 2 3 4\n8 7 6 5\n7\n7 8 1 2\n6 5 4 3\n-1\n"}
  secret/queries/06-random: {depth: [0, 9], seed: 1}
  secret/queries/07-many-cheap: {kind: any, depth: [0, 4], queries: 150, seed: 1}

  secret/tricky/01-easily-missed-boards: {input: "10\n6 8 5 7\n4 1 2 3\n9\n4 5 7 6\n3 8 1 2\n4\n5 1 8 3\n4 7 6 2\n4\n3 8 5 2\n6 1 4 7\n2\n1 6 7 4\n8 3 2 5\n3\n8 3 2 5\n1 6 7 4\n-1\n"}
  secret/tricky/02-easily-missed-boards: {input: "10\n4 1 7 6\n8 3 2 5\n8\n2 1 5 6\n3 7 4 8\n7\n4 5 7 6\n1 8 2 3\n6\n6 2 3 8\n7 4 5 1\n0\n1 2 3 4\n8 7 6 5\n1\n8 7 6 5\n1 2 3 4\n-1\n"}
  secret/tricky/03-easily-missed-boards: {input: "10\n2 4 7 8\n1 5 3 6\n8\n6 1 5 2\n7 3 4 8\n8\n5 8 3 4\n1 6 2 7\n5\n4 8 1 6\n5 2 3 7\n3\n2 3 4 1\n7 6 5 8\n3\n4 7 8 3\n5 2 1 6\n-1\n"}
  secret/tricky/04-easily-missed-boards: {input: "10\n3 1 2 6\n4 5 8 7\n7\n3 8 4 7\n2 6 5 1\n7\n6 8 5 1\n7 3 2 4\n6\n5 4 2 3\n8 1 7 6\n5\n2 7 5 8\n3 6 4 1\n4\n5 1 8 7\n4 3 2 6\n-1\n"}
  secret/tricky/05-easily-missed-boards: {input: "9\n3 1 4 2\n5 8 7 6\n9\n2 3 8 6\n4 5 1 7\n7\n1 7 6 4\n2 5 3 8\n8\n3 8 1 2\n4 5 7 6\n5\n6 3 5 8\n7 2 4 1\n6\n3 6 4 1\n2 7 5 8\n-1\n"}
  secret/tricky/06-easily-missed-boards: {input: "10\n5 8 3 6\n1 2 4 7\n8\n3 1 4 8\n2 6 7 5\n6\n2 5 1 8\n7 4 6 3\n5\n2 6 5 7\n1 3 4 8\n5\n2 5 6 1\n7 4 3 8\n-1\n"}
  secret/tricky/07-easily-missed-boards: {input: "10\n2 3 5 8\n6 4 7 1\n6\n3 4 5 8\n2 7 1 6\n3\n4 1 6 7\n5 8 3 2\n1\n4 1 2 3\n5 8 7 6\n1\n1 7 2 4\n8 6 3 5\n2\n5 8 7 6\n4 1 2 3\n-1\n"}
  secret/tricky/08-easily-missed-boards: {input: "10\n5 1 2 3\n7 8 6 4\n8\n8 7 2 6\n5 1 4 3\n7\n5 1 4 3\n8 7 2 6\n6\n7 2 8 5\n6 3 1 4\n6\n5 2 3 8\n4 7 6 1\n4\n7 6 5 8\n2 3 4 1\n-1\n"}
  secret/tricky/09-easily-missed-boards: {input: "10\n3 5 8 2\n6 1 7 4\n8\n6 8 2 4\n3 5 7 1\n7\n8 2 6 7\n4 1 3 5\n7\n6 5 4 1\n7 2 8 3\n3\n4 8 1 2\n5 6 7 3\n2\n8 2 7 5\n1 3 6 4\n-1\n"}
  secret/tricky/10-easily-missed-boards: {input: "9\n4 8 7 6\n2 1 3 5\n9\n7 5 2 1\n8 4 6 3\n7\n8 6 2 3\n1 7 4 5\n6\n6 2 7 1\n3 5 4 8\n5\n5 3 1 7\n4 2 8 6\n3\n3 4 8 1\n6 5 7 2\n-1\n"}
  secret/tricky/11-easily-missed-boards: {input: "9\n6 8 7 3\n5 4 1 2\n9\n4 1 2 8\n5 3 6 7\n7\n7 2 5 4\n8 1 6 3\n6\n7 8 5 1\n2 6 3 4\n5\n6 4 5 8\n3 2 1 7\n4\n2 6 3 1\n7 5 4 8\n-1\n"}
  secret/tricky/12-easily-missed-boards: {input: "10\n1 5 6 4\n2 8 7 3\n9\n2 1 7 3\n4 5 8 6\n8\n4 8 5 6\n1 2 7 3\n6\n2 6 7 8\n3 4 5 1\n6\n7 3 4 2\n8 6 5 1\n2\n3 4 1 2\n6 5 8 7\n-1\n"}
  secret/tricky/13-easily-missed-boards: {input: "9\n7 1 5 4\n6 8 3 2\n9\n7 8 4 3\n6 2 5 1\n8\n8 2 3 5\n7 4 6 1\n7\n8 6 5 4\n1 7 3 2\n7\n2 7 1 4\n3 6 8 5\n5\n3 5 1 8\n2 4 7 6\n-1\n"}
  secret/tricky/14-easily-missed-boards: {input: "10\n7 5 8 1\n2 6 4 3\n7\n2 6 8 4\n1 3 7 5\n4\n7 2 4 1\n6 3 5 8\n4\n5 2 1 6\n4 7 8 3\n4\n7 5 8 2\n6 4 1 3\n2\n4 8 1 3\n5 7 2 6\n-1\n"}

fresh:
  secret/basic: {kind: solvable, depth: [2, 6], queries: 4}
  secret/limits: {depth: [6, 9]}
  secret/queries: {depth: [0, 8], queries: 12}
  secret/tricky: {kind: solvable, depth: [7, 9]}

translations:
  zh:
    "query {}: a space must stand between M and the operations": "第 {0} 个询问：M 与操作序列之间必须有空格"
    "query {}: the operations must be capital letters": "第 {0} 个询问：操作必须用大写字母"
    "query {}: no spaces may stand between the operations": "第 {0} 个询问：操作之间不能有空格"
    "query {}: M, the number of operations, must come first": "第 {0} 个询问：必须先输出操作次数 M"
    "query {}: expected -1, or M and then M of the letters A, B, C, not {}": "第 {0} 个询问：应输出 -1，或 M 及 M 个字母 A、B、C，而不是 {1}"
    "query {}: M and its operations must be on one line": "第 {0} 个询问：M 与操作序列必须在同一行"
    "query {}: M is {}, but the number of operations is {}": "第 {0} 个询问：M 是 {1}，但实际有 {2} 次操作"
    "query {}: 1 operation, but N is {}": "第 {0} 个询问：用了 1 次操作，但 N 是 {1}"
    "query {}: {} operations, but N is {}": "第 {0} 个询问：用了 {1} 次操作，但 N 是 {2}"
    "query {}: the operations end on {}, but the target is {}": "第 {0} 个询问：操作后得到 {1}，但目标是 {2}"
    "query {}: the output ends before this query's line": "第 {0} 个询问：输出已结束，缺少这一行"
    "query {}: printed -1, but {} reaches the target in {} (N = {})": "第 {0} 个询问：输出了 -1，但 {1} 只需 {2} 步即可到达目标（N = {3}）"
    "query {}: printed -1, but the target is the start, so 0 is right": "第 {0} 个询问：输出了 -1，但目标就是初始状态，应输出 0"
    "after the last query's line there is more: {}": "最后一个询问的答案之后还有多余内容：{0}"
    "query {}: N is {}": "第 {0} 个询问：N 是 {1}"
    "query {}: the target is not within N = {}": "第 {0} 个询问：无法在 N = {1} 步内到达目标"
    # The names of groups and tests, without their numbers.
    sample: 样例
    secret: 正式
    basic: 基础
    start: 初始状态
    operation-a: 操作A
    operation-b: 操作B
    operation-c: 操作C
    order-matters: 操作顺序
    same-operation-thrice: 同一操作三次
    random: 随机
    limits: 边界
    n-zero-start: N为0且目标即初始状态
    n-zero-one-away: N为0且差一步
    n-one: N为1
    n-equals-distance: N恰为最少步数
    n-one-below: N比最少步数少1
    n-ten-first-board: N为10的首个局面
    n-ten-last-board: N为10的末个局面
    n-ten-one-below: N为10且差一步
    n-ten-near-target: N为10且目标很近
    deepest-board: 步数最多的局面
    one-swap: 只交换两块
    queries: 多询问
    repeated: 重复询问
    same-target-n-falls: 目标相同且N递减
    same-target-n-rises: 目标相同且N递增
    long-then-short: 先长后短
    after-a-miss: 无解之后
    many-cheap: 大量简单询问
    tricky: 易错
    easily-missed-boards: 易遗漏的局面
    fresh: 随机生成
