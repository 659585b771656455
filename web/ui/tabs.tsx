import { Tabs as Base } from '@base-ui/react/tabs';
import type { ReactNode } from 'react';
import './tabs.css';

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; title: ReactNode; content: ReactNode }[];
  value: Id;
  onChange: (id: Id) => void;
  /** Controls at the far end of the strip. */
  aside?: ReactNode;
}

/** Fills its parent. Only the chosen tab's content is mounted, in a panel that scrolls. */
export function Tabs<Id extends string>({ label, tabs, value, onChange, aside }: TabsProps<Id>) {
  return (
    <Base.Root className="tabs" value={value} onValueChange={onChange}>
      <div className="tabs-strip">
        <Base.List className="tabs-list" aria-label={label} activateOnFocus>
          {tabs.map(({ id, title }) => (
            <Base.Tab key={id} className="tab" value={id}>
              {title}
            </Base.Tab>
          ))}
        </Base.List>
        {aside}
      </div>
      {tabs.map(({ id, content }) => (
        <Base.Panel key={id} className="tabs-panel" value={id}>
          {content}
        </Base.Panel>
      ))}
    </Base.Root>
  );
}
