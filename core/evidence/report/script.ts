import { markup } from './markup.ts';

/** Only comfort: players for the videos that are there, and the copy buttons. */
export const REPORT_SCRIPT = markup`
for (const video of document.querySelectorAll('video')) {
  const giveUp = () => {
    const note = video.parentElement.querySelector('.absent');
    note.hidden = false;
    video.closest('article').querySelector('.story').append(note);
    video.parentElement.remove();
  };
  // A frame that findings share is in the style sheet. A seek would take the poster down.
  const frame = video.closest('.media').querySelector('.frame img');
  if (frame) video.poster = getComputedStyle(frame).content.split('"')[1] ?? frame.src;
  const cue = () => (video.currentTime = Number(video.dataset.start));
  video.addEventListener('play', () => video.currentTime < 0.1 && cue(), { once: true });
  video.hidden = false;
  if (video.error) giveUp();
  else video.addEventListener('error', giveUp, { once: true });
}

const buttons = [...document.querySelectorAll('[data-markdown]')];
for (const button of buttons) {
  const label = button.textContent;
  const sources = button.closest('header') ? buttons : [button];
  button.hidden = false;
  button.addEventListener('click', async () => {
    const text = sources.map((source) => source.dataset.markdown).join('\\n\\n') + '\\n';
    const { copied, copyByHand } = document.body.dataset;
    button.textContent = (await copy(text, button)) ? copied : copyByHand;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

// A frame may be denied the clipboard, and still copy a selection. Failing that, the text stays.
async function copy(text, button) {
  document.querySelector('textarea')?.remove();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
    button.after(area);
    area.select();
    if (!document.execCommand('copy')) return false;
    area.remove();
    button.focus();
    return true;
  }
}
`;
