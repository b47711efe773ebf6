import './repair.css';
import { CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { CAUSE_NAMES, type Diagnosis } from '../../core/model/diagnosis.ts';
import { useTemplateUrl } from '../templates/use-template-url.ts';
import { messages } from '../ui/messages.ts';
import { FrameCrop } from './frame-crop.tsx';

export const causeNames = messages(CAUSE_NAMES);

const text = messages({
  template: ['Template', '模板'],
  nearest: [(score: string) => `Nearest, ${score}`, (score: string) => `最接近处，${score}`],
  read: ['What was read', '读到的内容'],
});

/** Why a node was missed, with its template beside what came nearest on `frameUrl`. */
export function MissStory({
  diagnosis,
  frameUrl,
}: {
  diagnosis: Diagnosis;
  frameUrl: string | undefined;
}): ReactNode {
  const { cause, message, box, score = 0, template, text: read } = diagnosis;
  const templateUrl = useTemplateUrl(template);
  return (
    <>
      <h3 className="row miss-cause">
        <CircleX aria-hidden />
        {causeNames[cause]}
      </h3>
      <p className="miss-message">{message}</p>
      <div className="row miss-pictures">
        {templateUrl && (
          <figure>
            <img className="frame-crop" src={templateUrl} alt="" />
            <figcaption>{text.template}</figcaption>
          </figure>
        )}
        {frameUrl && box && (
          <figure>
            <FrameCrop url={frameUrl} box={box} />
            <figcaption>
              {read === undefined ? text.nearest(score.toFixed(2)) : text.read}
            </figcaption>
          </figure>
        )}
      </div>
    </>
  );
}
