import { useDemos } from '../launcher/use-demos.ts';
import { Button } from '../ui/button.tsx';
import './demo-bar.css';

export function DemoBar({ current }: { current: string }) {
  const { info, launchDemo } = useDemos();
  return (
    <nav className="demo-bar" aria-label="Demos">
      <span className="muted">Demo</span>
      {info?.demos.map(({ id, title, description }) => (
        <Button
          key={id}
          variant="quiet"
          aria-pressed={id === current}
          title={description.replaceAll('`', '')}
          onClick={() => launchDemo(id)}
        >
          {title}
        </Button>
      ))}
    </nav>
  );
}
