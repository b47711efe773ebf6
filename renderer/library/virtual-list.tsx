import './library.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, type UIEvent, useEffect, useRef } from 'react';

/** How near the end counts as being at it. */
const END_SLACK = 40;

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** A first guess: rows are measured once they show. */
  rowHeight: number;
  keyOf?: (item: Item) => string;
  /** Keeps the last row in sight, unless the user has scrolled away from it. */
  followsEnd?: boolean;
  /** The index of a row to bring into sight. */
  shows?: number;
  children: (item: Item) => ReactNode;
}

/** Renders only the rows in sight. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, rowHeight, keyOf, followsEnd = false, shows = -1, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef({ top: 0, isAtEnd: true });
  // oxlint-disable-next-line react/incompatible-library -- it matters only to the React Compiler
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const height = virtualizer.getTotalSize();

  useEffect(() => {
    if (followsEnd && place.current.isAtEnd) scroller.current?.scrollTo({ top: height });
  }, [followsEnd, height]);

  useEffect(() => {
    if (shows >= 0) virtualizer.scrollToIndex(shows);
  }, [shows, virtualizer]);

  function notePlace({ currentTarget }: UIEvent): void {
    const { scrollTop: top, scrollHeight, clientHeight } = currentTarget;
    // Rows can arrive between a scroll and its event, so only a move upwards leaves the end.
    const hasStayed = place.current.isAtEnd && top >= place.current.top;
    place.current = { top, isAtEnd: hasStayed || scrollHeight - top - clientHeight < END_SLACK };
  }

  return (
    <div className="scroll" ref={scroller} onScroll={notePlace}>
      <ul className="virtual-list" aria-label={label} style={{ height }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          if (item === undefined) return null;
          return (
            <li
              key={keyOf?.(item) ?? index}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ transform: `translateY(${start}px)` }}
            >
              {children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
