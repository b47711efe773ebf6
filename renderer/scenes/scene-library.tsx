import './scenes.css';
import { Clapperboard, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { NameDialog } from '../library/name-dialog.tsx';
import { useDevice } from '../state/device.ts';
import { useProject } from '../state/project.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { SceneEntry } from './scene-entry.tsx';
import { refreshScenes, teachScene, useSceneList } from './scene-list.ts';
import { useCurrentScene } from './use-current-scene.ts';

const text = messages({
  scenes: ['Scenes', '场景'],
  teach: ['Teach this screen', '学习此画面'],
  verb: ['Teach', '学习'],
  hint: [
    'Such as lobby, or shop.gems. A step that looks for shop takes both.',
    '如 lobby 或 shop.gems。查找 shop 的步骤两者都接受。',
  ],
  none: [
    'A scene is a whole screen, such as the lobby. Show one on the mirror, and teach it.',
    '场景是一整个画面，如大厅。在镜像中显示它，然后学习。',
  ],
  now: ['Now: ', '当前：'],
  unknown: ['unknown', '未知'],
  more: [
    'Add a second example where part of a scene changes. That part then no longer counts.',
    '若场景有部分会变化，请再添加一个示例，该部分将不再参与比较。',
  ],
  plugIn: ['From a plug-in', '来自插件'],
});

export function SceneLibrary(): ReactNode {
  const { scenes, probes = [], faults = [] } = useSceneList();
  const isLive = useDevice(({ status }) => status === 'live');
  const verdict = useCurrentScene();
  const [isNaming, setNaming] = useState(false);
  const awaitsTrust = useProject((project) => project.awaitsTrust);
  useEffect(() => attempt(refreshScenes()), [awaitsTrust]);

  return (
    <div className="pane">
      <div className="toolbar">
        <Button icon={Plus} disabled={!isLive} onClick={() => setNaming(true)}>
          {text.teach}
        </Button>
      </div>
      {verdict && (
        <p className="scene-note truncate" role="status">
          {text.now}
          <b>{verdict.scene === 'unknown' ? text.unknown : verdict.scene}</b>
        </p>
      )}
      <Faults faults={verdict?.faults ?? faults} />
      {scenes?.length === 0 && probes.length === 0 && (
        <Empty icon={Clapperboard} hint={text.none} />
      )}
      <ul className="scene-list" aria-label={text.scenes}>
        {scenes?.map((scene) => (
          <SceneEntry key={scene.label} {...scene} verdict={verdict} />
        ))}
        {probes.map(({ label, description }, index) => (
          <li key={index} className="scene-entry" aria-current={verdict?.evidence.signal === label}>
            <b>{label}</b>
            <p className="entry-note">{description || text.plugIn}</p>
          </li>
        ))}
      </ul>
      {scenes?.some(({ examples }) => examples.length === 1) && (
        <p className="scene-note entry-note">{text.more}</p>
      )}
      {isNaming && (
        <NameDialog
          title={text.teach}
          verb={text.verb}
          hint={text.hint}
          onSubmit={teachScene}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}

function Faults({ faults }: { faults: string[] }): ReactNode {
  return faults.map((fault) => (
    <p key={fault} className="scene-note entry-note tone-warning">
      {fault}
    </p>
  ));
}
