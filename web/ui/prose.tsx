import './prose.css';

/** Plain text in which backticks enclose code. Nothing else is markup, so it may quote captured text. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/).map((part, index) => ({ part, index }));
  return (
    <span className="prose">
      {parts.map(({ part, index }) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}
