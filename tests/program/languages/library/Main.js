const assert = require("assert"), fs = require("fs"), os = require("os");
const { once } = require("events"), { Worker } = require("worker_threads");

async function library() {
  assert(process.memoryUsage().rss > 0 && process.cpuUsage().user >= 0 && process.hrtime.bigint() > 0);
  assert(os.totalmem() > 0 && os.EOL == "\n" && performance.now() > 0 && require("crypto").randomUUID());
  assert(new Date(0).toLocaleTimeString("de-DE", { timeZone: "Asia/Shanghai" }) == "08:00:00");
  assert(fs.readdirSync(".").includes("data.txt") && (await fs.promises.readFile("data.txt")).length == 6);
  await require("timers/promises").setTimeout(1);
  const [line] = await once(require("readline").createInterface(fs.createReadStream("data.txt")), "line");
  const code = "const w = require('worker_threads'); w.parentPort.postMessage(w.workerData[0] + w.workerData[1])";
  return (await once(new Worker(code, { eval: true, workerData: line.split(" ").map(Number) }), "message"))[0];
}

const word = fs.readFileSync(0, "utf8").trim();
if (word == "process") require("child_process").execSync("true");
if (word == "file") fs.writeFileSync("out.txt", "");
if (word == "network") require("net").createServer().listen(0, "127.0.0.1").unref();
if (word == "library") assert(fs.readFileSync("data.txt", { flag: "r+" }).length == 6);
library().then(sum => console.log(word == "library" ? sum : 7));
