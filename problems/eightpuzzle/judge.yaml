aliases: ["acwing845", "845", 八数码]
reference: eightpuzzle
memory_limit: 64

groups:
  secret/basic: 25
  secret/deep: 30
  secret/tricky: 35
  secret/unsolvable: 10

# data/ is made from these. The group "tricky" is what tools/choose_tests picks.
recipe:
  sample/1: {input: "1 2 3 x 4 6 7 5 8\n"}
  sample/2: {input: "2 3 4 1 5 x 7 6 8\n"}

  secret/basic/01-solved: {input: "1 2 3 4 5 6 7 8 x\n"}
  secret/basic/02-one-move-across: {input: "1 2 3 4 5 6 7 x 8\n"}
  secret/basic/03-one-move-down: {input: "1 2 3 4 5 x 7 8 6\n"}
  secret/basic/04-blank-top-left: {input: "x 2 3 1 8 5 4 7 6\n"}
  secret/basic/05-blank-top: {input: "5 x 2 1 8 3 4 7 6\n"}
  secret/basic/06-blank-top-right: {input: "1 6 x 4 3 8 7 2 5\n"}
  secret/basic/07-blank-left: {input: "5 8 2 x 7 3 1 4 6\n"}
  secret/basic/08-blank-centre: {input: "5 8 2 7 x 3 1 4 6\n"}
  secret/basic/09-blank-bottom-left: {input: "4 1 3 8 5 6 x 2 7\n"}

  secret/deep/01-random: {kind: solvable, depth: [26, 28], seed: 3}
  secret/deep/02-thirty-moves: {kind: solvable, depth: [30, 30], seed: 1}
  secret/deep/03-deepest: {input: "6 4 7 8 5 x 3 2 1\n"}
  secret/deep/04-other-deepest: {input: "8 6 7 2 5 4 3 x 1\n"}

  secret/tricky/01-misleads-a-search: {input: "1 2 3 4 8 x 5 7 6\n"}
  secret/tricky/02-misleads-a-search: {input: "1 2 5 4 6 3 7 x 8\n"}
  secret/tricky/03-misleads-a-search: {input: "6 4 2 1 5 x 7 8 3\n"}
  secret/tricky/04-misleads-a-search: {input: "1 2 3 4 x 8 5 7 6\n"}
  secret/tricky/05-misleads-a-search: {input: "1 x 3 4 2 8 5 7 6\n"}
  secret/tricky/06-misleads-a-search: {input: "1 5 x 4 2 3 7 6 8\n"}
  secret/tricky/07-misleads-a-search: {input: "1 5 3 x 7 6 2 8 4\n"}
  secret/tricky/08-misleads-a-search: {input: "1 6 4 2 x 8 3 7 5\n"}
  secret/tricky/09-misleads-a-search: {input: "7 5 1 4 8 6 x 3 2\n"}
  secret/tricky/10-misleads-a-search: {input: "8 4 6 5 3 1 x 7 2\n"}
  secret/tricky/11-misleads-a-search: {input: "4 7 5 2 1 6 x 8 3\n"}
  secret/tricky/12-misleads-a-search: {input: "4 5 7 1 2 3 x 6 8\n"}
  secret/tricky/13-misleads-a-search: {input: "7 6 8 1 4 2 3 x 5\n"}
  secret/tricky/14-misleads-a-search: {input: "5 x 7 4 8 1 2 3 6\n"}
  secret/tricky/15-misleads-a-search: {input: "4 8 7 1 2 5 6 3 x\n"}
  secret/tricky/16-misleads-a-search: {input: "6 1 x 8 3 5 2 7 4\n"}
  secret/tricky/17-misleads-a-search: {input: "5 6 x 7 8 4 1 3 2\n"}
  secret/tricky/18-misleads-a-search: {input: "6 5 1 3 x 4 2 8 7\n"}
  secret/tricky/19-misleads-a-search: {input: "6 7 4 1 2 5 3 8 x\n"}
  secret/tricky/20-misleads-a-search: {input: "6 x 3 8 5 1 2 7 4\n"}
  secret/tricky/21-misleads-a-search: {input: "2 x 8 5 4 7 6 3 1\n"}

  secret/unsolvable/01-last-two-swapped: {input: "1 2 3 4 5 6 8 7 x\n"}
  secret/unsolvable/02-first-two-swapped-blank-moved: {input: "2 1 3 4 5 6 7 x 8\n"}
  secret/unsolvable/03-spiral-goal: {input: "1 2 3 8 x 4 7 6 5\n"}
  secret/unsolvable/04-blank-first: {input: "x 2 1 3 4 5 6 7 8\n"}

fresh:
  secret/basic: {kind: solvable, depth: [5, 16]}
  secret/deep: {kind: solvable, depth: [24, 29]}
  secret/tricky: {kind: solvable, depth: [18, 26]}
  secret/unsolvable: {kind: unsolvable}

translations:
  zh:
    "fewest moves: {}": "最少步数：{0}"
    "no sequence of moves reaches the goal": "无论怎样移动都无法到达目标"
    # The names of groups and tests, without their numbers.
    sample: 样例
    secret: 正式
    basic: 基础
    solved: 已是目标状态
    one-move-across: 横移一步
    one-move-down: 向下一步
    blank-top-left: 空格在左上
    blank-top: 空格在上方
    blank-top-right: 空格在右上
    blank-left: 空格在左侧
    blank-centre: 空格在中央
    blank-bottom-left: 空格在左下
    deep: 深层
    random: 随机
    thirty-moves: 三十步
    deepest: 步数最多
    other-deepest: 另一个步数最多的局面
    tricky: 易错
    misleads-a-search: 易误导搜索
    unsolvable: 无解
    last-two-swapped: 末两块互换
    first-two-swapped-blank-moved: 前两块互换且空格移位
    spiral-goal: 螺旋局面
    blank-first: 空格在首位
    fresh: 随机生成
