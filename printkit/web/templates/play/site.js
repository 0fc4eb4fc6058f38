// On a web site, the page is one of several, each for one kit. It keeps itself for playing offline.
/* global byId, recall, remember */

async function keepForOffline(pages) {
  await (await caches.open("printkit-play")).addAll([...new Set(pages.map((page) => new URL(page, location).pathname))]);
  await navigator.serviceWorker.register("play-offline.js", { scope: "play" });
  await navigator.serviceWorker.ready;
  byId("offline").hidden = false;
}

function joinTheSite(kits) {
  const { front, own } = kits.dataset;
  const chosen = recall("kit");
  if (!own && chosen !== kits.value && [...kits.options].some(({ value }) => value === chosen)) {
    location.replace(chosen + location.hash);
    return;
  }
  if (own) remember("kit", own);
  kits.onchange = () => location.assign(kits.value);
  // Only a secure page may, and it needn't succeed: a page that is opened offline is kept already.
  if (navigator.serviceWorker) keepForOffline([front, kits.value, location.href]).catch(() => {});
}

joinTheSite(byId("kits"));
