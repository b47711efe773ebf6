import { PanelBottom, PanelLeft, PanelRight, Smartphone } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Group,
  Panel,
  type PanelProps,
  Separator,
  useDefaultLayout,
  usePanelRef,
} from 'react-resizable-panels';
import { Inspector } from '../inspector/inspector.tsx';
import { Mirror } from '../mirror/mirror.tsx';
import { useAction } from '../state/actions.ts';
import { type SidePaneId, useLayout } from '../state/layout.ts';
import { useIsSuiteShown } from '../suites/suite-editor.ts';
import { SuiteSettings } from '../suites/suite-settings.tsx';
import { messages } from '../ui/messages.ts';
import { BottomTabs, CentreTabs, SidebarTabs } from './tab-groups.tsx';

const text = messages({
  sidebar: ['Project', '项目'],
  centre: ['Task', '任务'],
  inspector: ['Inspector', '检查器'],
  mirror: ['Mirror', '镜像'],
  bottom: ['Output', '输出'],
  toggle: [(pane: string) => `Show or hide: ${pane}`, (pane: string) => `显示或隐藏：${pane}`],
  resize: [(pane: string) => `Resize: ${pane}`, (pane: string) => `调整大小：${pane}`],
});

/** The mirror has the window's whole height, which a portrait phone needs on a small laptop. */
export function Panes(): ReactNode {
  // The wall has nothing to inspect, and needs the room.
  const hasInspector = useLayout(({ centre }) => centre !== 'wall');
  return (
    <Split id="columns" orientation="horizontal">
      <Panel id="work" minSize={480}>
        <Split id="rows" orientation="vertical">
          <Panel id="upper" minSize={200}>
            <Split id={hasInspector ? 'editor' : 'wall'} orientation="horizontal">
              <SidePane
                id="sidebar"
                icon={PanelLeft}
                shortcut="Alt+1"
                defaultSize={256}
                minSize={190}
              >
                <SidebarTabs />
              </SidePane>
              <Divider of="sidebar" />
              <Panel id="centre" minSize={240}>
                <section className="region" aria-label={text.centre}>
                  <CentreTabs />
                </section>
              </Panel>
              {hasInspector && <InspectorPane />}
            </Split>
          </Panel>
          <Divider of="bottom" />
          <SidePane id="bottom" icon={PanelBottom} shortcut="Alt+4" defaultSize="28%" minSize={110}>
            <BottomTabs />
          </SidePane>
        </Split>
      </Panel>
      <Divider of="mirror" />
      <SidePane id="mirror" icon={Smartphone} shortcut="Alt+3" defaultSize="26%" minSize={280}>
        <Mirror />
      </SidePane>
    </Split>
  );
}

function InspectorPane(): ReactNode {
  const isSuiteShown = useIsSuiteShown();
  return (
    <>
      <Divider of="inspector" />
      <SidePane id="inspector" icon={PanelRight} shortcut="Alt+2" defaultSize={290} minSize={240}>
        {isSuiteShown ? <SuiteSettings /> : <Inspector />}
      </SidePane>
    </>
  );
}

interface SplitProps {
  id: string;
  orientation: 'horizontal' | 'vertical';
  children: ReactNode;
}

/** Remembers where its dividers were left. */
function Split({ id, orientation, children }: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `playproof.${id}`,
    storage: localStorage,
  });
  return (
    <Group
      id={id}
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      {children}
    </Group>
  );
}

function Divider({ of }: { of: SidePaneId }): ReactNode {
  return <Separator className="divider" aria-label={text.resize(text[of])} />;
}

interface SidePaneProps extends Pick<PanelProps, 'defaultSize' | 'minSize' | 'children'> {
  id: SidePaneId;
  icon: LucideIcon;
  shortcut: string;
}

function SidePane({ id, icon, shortcut, children, ...sizes }: SidePaneProps): ReactNode {
  const panel = usePanelRef();
  const isHidden = useLayout(({ hidden }) => hidden[id] ?? false);
  const onResize: PanelProps['onResize'] = ({ inPixels }) => {
    if ((inPixels === 0) === isHidden) return;
    useLayout.setState(({ hidden }) => ({ hidden: { ...hidden, [id]: inPixels === 0 } }));
  };
  const run = (): void =>
    panel.current?.isCollapsed() ? panel.current.expand() : panel.current?.collapse();
  useAction({ id: `view.${id}`, label: text.toggle(text[id]), icon, shortcut, run });
  // A share of the window grows with the window. A width in pixels does not.
  const isShare = typeof sizes.defaultSize === 'string';
  return (
    <Panel
      id={id}
      panelRef={panel}
      collapsible
      onResize={onResize}
      groupResizeBehavior={isShare ? 'preserve-relative-size' : 'preserve-pixel-size'}
      {...sizes}
    >
      <section className="region" aria-label={text[id]} inert={isHidden}>
        {children}
      </section>
    </Panel>
  );
}
