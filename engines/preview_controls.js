// Pans and zooms. `onChange` is called after each move, and `onClick` for a press that did not move.
function navigate(map, onChange, onClick) {
    const {view, info} = map, canvas = map.gl.canvas, pointers = new Map();
    const onCanvas = event => ({x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio});
    const fittingZoom = () => Math.min(canvas.width / info.width, canvas.height / info.height);
    const middle = () => ({x: canvas.width / 2, y: canvas.height / 2});
    const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
    let travel = 0;

    function pan(dx, dy) {
        const half = {x: middle().x / view.zoom, y: middle().y / view.zoom};
        view.x -= dx / view.zoom;
        if (!info.wrap) view.x = clamp(view.x, -half.x, info.width - half.x);
        view.y = clamp(view.y - dy / view.zoom, -half.y, info.height - half.y);
        onChange();
    }
    function zoomTo(zoom, about = middle()) {
        zoom = clamp(zoom, Math.min(fittingZoom() / 2, 1), Math.max(fittingZoom(), 64));
        view.x += about.x / view.zoom - about.x / zoom;
        view.y += about.y / view.zoom - about.y / zoom;
        view.zoom = zoom;
        pan(0, 0);
    }
    function fit() {
        view.zoom = fittingZoom();
        view.x = info.width / 2 - middle().x / view.zoom;
        view.y = info.height / 2 - middle().y / view.zoom;
        onChange();
    }

    canvas.onpointerdown = event => {
        if (event.button > 1) return;
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, onCanvas(event));
        travel = pointers.size > 1 || event.button === 1 ? Infinity : 0;
    };
    canvas.onpointermove = event => {
        const from = pointers.get(event.pointerId), to = onCanvas(event);
        if (!from) return;
        pointers.set(event.pointerId, to);
        travel += Math.hypot(to.x - from.x, to.y - from.y) / devicePixelRatio;
        const other = [...pointers.values()].find(each => each !== to);
        if (!other) return pan(to.x - from.x, to.y - from.y);
        const spread = point => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
        zoomTo(view.zoom * spread(to) / spread(from), other);
    };
    canvas.onpointerup = event => {
        if (pointers.delete(event.pointerId) && travel < 5) onClick(event);
    };
    canvas.onpointercancel = event => pointers.delete(event.pointerId);
    canvas.addEventListener("wheel", event => {
        event.preventDefault();
        zoomTo(view.zoom * Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), onCanvas(event));
    }, {passive: false});
    addEventListener("keydown", event => {
        if (event.target === element("taker") || event.ctrlKey || event.metaKey || event.altKey) return;
        const zoomIn = () => zoomTo(view.zoom * 2);
        ({"+": zoomIn, "=": zoomIn, "-": () => zoomTo(view.zoom / 2), "0": fit, "1": () => zoomTo(1),
          ArrowLeft: () => pan(100, 0), ArrowRight: () => pan(-100, 0), ArrowUp: () => pan(0, 100),
          ArrowDown: () => pan(0, -100)})[event.key]?.();
    });
    element("fit").onclick = fit;
    element("actual").onclick = () => zoomTo(1);
    fit();
}

// The region nearest to a point, other than `region`; or failing that the next in the list, or nobody.
function neighbourOf(map, point, region) {
    let nearest = {away: Infinity, region: map.info.regions.find(each => each.number !== region)?.number ?? 0};
    for (const {id, dx, dy} of map.idsAround(...point, 128)) {
        const away = dx * dx + dy * dy, other = away < nearest.away ? map.regionOf(id) : 0;
        if (other !== 0 && other !== region) nearest = {away, region: other};
    }
    return nearest.region;
}

function interact(map) {
    const {info, view} = map, canvas = map.gl.canvas, taker = element("taker"), tip = element("tip"), undone = [];
    const provinces = new Map(info.provinces.map(each => [each.id, each]));
    const regions = new Map(info.regions.map(each => [each.number, each]));
    const titleOf = ({key, name}) => name && name !== key ? `${name} (${key})` : key;
    const pointOf = event =>
        [event.clientX, event.clientY].map((css, axis) =>
            (Math.floor(css * devicePixelRatio) + 0.5 + Math.round((axis ? view.y : view.x) * view.zoom)) / view.zoom);
    let frame = 0;

    function redraw() {
        frame ||= requestAnimationFrame(() => {
            frame = 0;
            map.draw();
        });
    }
    function resize() {
        canvas.width = Math.round(innerWidth * devicePixelRatio);
        canvas.height = Math.round(innerHeight * devicePixelRatio);
        redraw();
    }
    function describe(event) {
        const id = map.provinceAt(...pointOf(event)), province = provinces.get(id);
        const region = regions.get(map.regionOf(id));
        tip.hidden = !province;
        if (!province) return;
        const holder = region ? titleOf(region) : province.kind === "land" ? "nobody" : province.kind;
        tip.textContent = `${province.name || province.key}\nProvince ${id}\n${holder}`;
        tip.style.left = `${Math.min(event.clientX + 16, innerWidth - tip.offsetWidth)}px`;
        tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight)}px`;
    }
    function hand(id, region) {
        map.setRegion(id, region);
        element("undo").disabled = undone.length === 0;
        redraw();
    }
    function conquer(event) {
        const id = map.provinceAt(...pointOf(event)), before = map.regionOf(id);
        const region = taker.value === "" ? neighbourOf(map, pointOf(event), before) : Number(taker.value);
        if (map.canBeHeld(id) && region !== before) {
            undone.push([id, before]);
            hand(id, region);
        }
        describe(event);
    }

    taker.append(new Option("the nearest rival", ""), new Option("nobody", 0));
    const titles = info.regions.map(each => [titleOf(each), each.number]).sort((a, b) => a[0].localeCompare(b[0]));
    for (const [title, number] of titles) taker.append(new Option(title, number));
    element("undo").onclick = () => hand(...undone.pop());
    canvas.addEventListener("pointermove", event => event.buttons ? tip.hidden = true : describe(event));
    canvas.onpointerleave = event => tip.hidden ||= event.pointerType === "mouse";
    canvas.oncontextmenu = event => {
        event.preventDefault();
        const id = map.provinceAt(...pointOf(event));
        taker.value = map.canBeHeld(id) ? map.regionOf(id) : "";
    };
    addEventListener("resize", resize);
    resize();
    navigate(map, redraw, conquer);
    element("panel").hidden = false;
}

function say(message) {
    element("message").textContent = message;
    element("message").hidden = !message;
}

// For the console and for scripts: a promise of the MapCanvas.
window.mapbake = (async () => {
    const map = new MapCanvas(element("map"), JSON.parse(element("description").text));
    element("map").addEventListener("webglcontextlost", () => say("The browser has dropped the map. Reload the page."));
    await map.load(element("shader").text, JSON.parse(element("textures").text));
    interact(map);
    say("");
    return map;
})();
mapbake.catch(error => say(error.message));
