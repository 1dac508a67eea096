// Reads one session a line, and answers with its totals and the seconds that bridge-scorer took.
const scorer = require("bridge-scorer");

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const boards = JSON.parse(line);
  const start = process.hrtime.bigint();
  const totals = {};
  for (const game of boards.flatMap((games) => scorer.matchpoints(games))) {
    totals[game.ns] = (totals[game.ns] ?? 0) + game.matchpointsNS.value;
    totals[game.ew] = (totals[game.ew] ?? 0) + game.matchpointsEW.value;
  }
  scorer.rank(Object.values(totals).map((score) => ({ score })));
  const seconds = Number(process.hrtime.bigint() - start) / 1e9;
  console.log(JSON.stringify({ seconds, totals }));
});
