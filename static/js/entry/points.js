// What a contract scores (Law 77), as in scoring/bridge/points.py. The table's page loads this
// too, so it keeps to syntax that old phones read.

function declarerScore({ level, strain, doubles }, tricks, vulnerable) {
  const extra = tricks - 6 - level;
  if (extra < 0) {
    if (!doubles) return extra * (vulnerable ? 100 : 50);
    const firstThree = vulnerable ? [200, 500, 800] : [100, 300, 500];
    return -doubles * (firstThree[Math.min(-extra, 3) - 1] + 300 * Math.max(-extra - 3, 0));
  }
  const perTrick = "CD".includes(strain) ? 20 : 30;
  const bid = (perTrick * level + (strain === "NT" ? 10 : 0)) * 2 ** doubles;
  const overtricks = extra * (doubles * (vulnerable ? 200 : 100) || perTrick);
  const game = bid < 100 ? 50 : vulnerable ? 500 : 300;
  const slam = (vulnerable ? { 6: 750, 7: 1500 } : { 6: 500, 7: 1000 })[level] || 0;
  return bid + overtricks + game + slam + 50 * doubles;
}

export function nsScore(contract, declarer, tricks, vulnerability) {
  const side = "NS".includes(declarer) ? "NS" : "EW";
  const vulnerable = vulnerability === "Both" || vulnerability === side;
  return (side === "NS" ? 1 : -1) * declarerScore(contract, tricks, vulnerable);
}
