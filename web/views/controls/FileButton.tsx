import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  class?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function FileButton({ multiple, onFiles, children, ...rest }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...rest} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
