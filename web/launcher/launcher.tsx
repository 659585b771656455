import { HostServers } from '../hosts/host-servers.tsx';
import { Screen } from '../shell/screen.tsx';
import { Prose } from '../ui/prose.tsx';
import { Section } from '../ui/section.tsx';
import { CaptureList } from './capture-list.tsx';
import { LaunchCard } from './launch-card.tsx';
import { useDemos } from './use-demos.ts';
import './launcher.css';

export function Launcher({ onFile }: { onFile: (file: File) => void }) {
  const { info, launchDemo } = useDemos();
  return (
    <Screen>
      <div className="launcher">
        <div className="launcher-column">
          <LaunchCard defaultCwd={info?.cwd} />
          <HostServers />
          <CaptureList onFile={onFile} />
          <Section title="Demos">
            <ul className="launcher-demos">
              {info?.demos.map(({ id, title, description }) => (
                <li key={id}>
                  <button className="card" onClick={() => launchDemo(id)}>
                    <b>{title}</b> <Prose text={description} />
                  </button>
                </li>
              ))}
            </ul>
          </Section>
        </div>
      </div>
    </Screen>
  );
}
