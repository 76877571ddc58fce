/**
 * Memory for an array that is needed in every frame. Fresh memory costs more than most loops over it.
 * @returns {(bytes: number) => ArrayBuffer} At least so many bytes, with whatever the last use left in them.
 */
export function scratch() {
  let buffer = new ArrayBuffer(0);
  return (bytes) => {
    if (bytes > buffer.byteLength) buffer = new ArrayBuffer(bytes);
    return buffer;
  };
}
