import '@xyflow/react/dist/base.css';
import './canvas.css';
import { ReactFlowProvider } from '@xyflow/react';
import { Braces, FilePlus, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { runAction } from '../state/actions.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import { showInJson } from '../state/layout.ts';
import { useProject } from '../state/project.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { Graph } from './graph.tsx';

const text = messages({
  noTask: ['Choose a task on the left, or make a new one.', '在左侧选择一个任务，或新建一个。'],
  newTask: ['Make a task', '新建一个任务'],
  unreadable: [
    'This task cannot be drawn until its JSON is mended.',
    '修正 JSON 之后才能绘制此任务。',
  ],
  unreadableRecipe: ['This recipe cannot be drawn until it is mended.', '修正配方之后才能绘制。'],
  showError: ['Show the error', '查看错误'],
  firstStep: [
    'To add a step, choose Pick on the mirror, drag a box round a button, and press Enter.',
    '要添加步骤，请在镜像上选择“选取”，框住一个按钮，然后按 Enter。',
  ],
});

export function Canvas(): ReactNode {
  const task = useEditor(({ name }) => name);
  const isLoading = useProject(({ tasks }) => tasks === null);
  const syntaxError = useEditor(({ view }) => (view.written ? undefined : view.problems[0]));
  const showsRecipe = useEditor(isRecipe);
  const isBare = useEditor(({ view }) => view.nodes.size <= 1) && !showsRecipe;
  // The graph needs the pane's size to choose its first view, so it waits for the element.
  const [element, setElement] = useState<HTMLElement | null>(null);

  if (task === null) {
    return isLoading ? null : (
      <Empty icon={Workflow} hint={text.noTask}>
        <Button icon={FilePlus} onClick={() => runAction('task.new')}>
          {text.newTask}
        </Button>
      </Empty>
    );
  }
  if (syntaxError) {
    return (
      <Empty icon={Braces} hint={showsRecipe ? text.unreadableRecipe : text.unreadable}>
        <Button onClick={() => showInJson(syntaxError.line, syntaxError.column)}>
          {text.showError}
        </Button>
      </Empty>
    );
  }
  return (
    <div className="canvas" ref={setElement}>
      {element && (
        <ReactFlowProvider key={task}>
          <Graph task={task} pane={element} />
        </ReactFlowProvider>
      )}
      {isBare && <p className="canvas-hint soft">{text.firstStep}</p>}
    </div>
  );
}
