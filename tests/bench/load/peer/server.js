// Four-player President on boardgame.io, as fast as we could make it.
// Usage: node server.js PORT [FOLDER]. With a folder, it keeps its matches in FlatFile there.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");
const { original } = require("immer");

const RANKS = "3456789TJQKA2";
const DECK = [...RANKS].flatMap((rank) => [..."SDHC"].map((suit) => rank + suit));
const strength = (card) => RANKS.indexOf(card[0]);

function roundFrom(order, seat) {
  const chair = order.indexOf(seat) + 1;
  return [...order.slice(chair), ...order.slice(0, chair)];
}

function goOn(G, seat) {
  const holders = roundFrom(G.order, seat).filter((other) => G.hands[other].length);
  if (holders.length === 1) {
    const order = [...G.out, ...holders];
    return { ...G, order, phase: "deal", turn: order[3], rounds: G.rounds + 1 };
  }
  const won = G.top[0][0] === "2" || holders.every((s) => s === G.by || G.passed.includes(s));
  return won ? { ...G, phase: "sweep", turn: G.order[3] } : { ...G, turn: holders[0] };
}

// Each move returns a new state, which spares Immer's proxies most of their work.
function move(phase, rule) {
  return {
    client: false,
    move: ({ G: draft, playerID, random }, ...values) => {
      const G = original(draft);
      if (G.phase !== phase || G.turn !== Number(playerID)) return INVALID_MOVE;
      return rule(G, G.turn, random, ...values);
    },
  };
}

const president = {
  name: "president",
  disableUndo: true,
  // Whose turn it is lives in G, so the framework's turn machinery never runs.
  turn: { activePlayers: ActivePlayers.ALL },
  setup: () => ({ order: [0, 1, 2, 3], hands: [[], [], [], []], phase: "deal", turn: 3, rounds: 0 }),
  playerView: ({ G: { hands, ...G }, playerID }) => ({
    ...G,
    hand: hands[playerID],
    counts: hands.map((hand) => hand.length),
  }),
  moves: {
    deal: move("deal", (G, _seat, random) => {
      const pack = random.Shuffle(DECK);
      const hands = [0, 7, 14, 21].map((n) =>
        pack.slice(n, n + 7).sort((a, b) => strength(a) - strength(b)),
      );
      return { ...G, hands, phase: "play", turn: G.order[0], top: [], passed: [], out: [] };
    }),
    play: move("play", (G, seat, _random, cards) => {
      const kept = G.hands[seat].filter((card) => !cards.includes(card));
      const held = cards.length && kept.length + cards.length === G.hands[seat].length;
      if (!held || cards.some((card) => card[0] !== cards[0][0])) return INVALID_MOVE;
      const higher = cards.length === G.top.length && strength(cards[0]) > strength(G.top[0]);
      const singleTwo = cards.length === 1 && cards[0][0] === "2";
      if (G.top.length && !higher && !singleTwo) return INVALID_MOVE;
      const hands = G.hands.map((hand, other) => (other === seat ? kept : hand));
      const out = kept.length ? G.out : [...G.out, seat];
      return goOn({ ...G, hands, out, top: cards, by: seat, passed: [] }, seat);
    }),
    pass: move("play", (G, seat) =>
      G.top.length ? goOn({ ...G, passed: [...G.passed, seat] }, seat) : INVALID_MOVE,
    ),
    sweep: move("sweep", (G) => {
      const turn = [G.by, ...roundFrom(G.order, G.by)].find((seat) => G.hands[seat].length);
      return { ...G, phase: "play", turn, top: [], passed: [] };
    }),
  },
};

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir, logging: false }) : undefined;
const server = Server({ games: [president], db, origins: [] });
// The framework offers no way to choose the address, and this must stay on loopback.
const listen = server.app.server.listen.bind(server.app.server);
server.app.listen = (_port, ready) => listen(Number(port), "127.0.0.1", 4096, ready);
server.run(Number(port), () => console.log("ready"));
