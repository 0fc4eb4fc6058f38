// The page's side of the worker, which does one job after another.
/* exported Thinker */
class Thinker {
  constructor(source, data) {
    this.address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.data = data;
    this.#start();
  }

  #start() {
    this.waiting = [];
    this.worker = new Worker(this.address);
    this.worker.onmessage = ({ data }) => this.waiting.shift().resolve(data);
    this.worker.onerror = ({ message }) => this.waiting.shift()?.reject(new Error(message));
    this.ask("start", this.data);
  }

  ask(job, ...values) {
    this.worker.postMessage({ job, values });
    return new Promise((resolve, reject) => this.waiting.push({ job, resolve, reject }));
  }

  // Ends the work on a puzzle that the player has left. What was asked about it is never answered.
  drop() {
    if (this.waiting.every(({ job }) => job === "start")) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.#start();
  }
}
