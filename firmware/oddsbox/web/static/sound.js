// The buzzer's cues, through a loudspeaker. A browser stays silent until someone asks for sound.

/** @import { Link } from "./link.js" */
import { one } from "./dom.js";

/** @type {Record<string, number>} The rhythms are the box's. A loudspeaker can also sound bad news low. */
const HERTZ = { success: 880, critical: 1175, failure: 220, disaster: 165, death: 110 };
const USUAL_HERTZ = 587;
const VOLUME = 0.12;
const EDGE_S = 0.002; // a note that starts or stops at once cracks
const HELLO = { name: "", beats: [70] };

/** @param {Link} link */
export function wireSound(link) {
  const button = one("#sound");
  /** @type {AudioContext | undefined} There is one while sound is on. */
  let audio;
  /** @type {OscillatorNode | undefined} */
  let playing;

  /** @param {Pick<Box.Cue, "name" | "beats">} cue */
  function play(cue) {
    playing?.stop();
    // A phone that has been locked would keep the cue, and play it late.
    playing = audio?.state === "running" ? start(audio, cue) : undefined;
    audio?.resume();
  }

  button.onmousedown = (event) => event.preventDefault(); // no focus, so that Space still rolls
  button.onclick = async () => {
    playing = undefined;
    audio?.close();
    audio = audio ? undefined : new AudioContext();
    button.setAttribute("aria-pressed", String(Boolean(audio)));
    await audio?.resume();
    play(HELLO);
  };
  link.on("cue", play);
}

/** @param {AudioContext} audio @param {Pick<Box.Cue, "name" | "beats">} cue */
function start(audio, { name, beats }) {
  const note = new OscillatorNode(audio, { type: "square", frequency: HERTZ[name] ?? USUAL_HERTZ });
  const loudness = new GainNode(audio, { gain: 0 });
  let at = audio.currentTime;
  for (const [place, ms] of beats.entries()) {
    if (place % 2 === 0) {
      loudness.gain.setTargetAtTime(VOLUME, at, EDGE_S);
      loudness.gain.setTargetAtTime(0, at + ms / 1000, EDGE_S);
    }
    at += ms / 1000;
  }
  note.connect(loudness).connect(audio.destination);
  note.start();
  note.stop(at + 10 * EDGE_S);
  return note;
}
