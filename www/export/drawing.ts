// The Python that draws the figure, on the line and in the plane.
// Each label begins with a space, because Matplotlib leaves out one that begins with an underscore.

export const DRAW_LINE = `def draw(fits):
    """One plot for the class on show or, of more than two, one for each."""
    drawn = [shown] if len(classes) == 2 else range(len(classes))
    size = (9, 2.7 + 1.8 * len(drawn))
    figure, plots = plt.subplots(len(drawn), figsize=size, sharex=True, squeeze=False, layout="constrained")
    for k, plot in zip(drawn, plots.flat):
        if truth is not None:
            plot.plot(grid, truth[:, k], color="0.85", linewidth=8, label=" Exact posterior")
        for i, (title, outputs) in enumerate(fits.items()):
            plot.plot(grid, outputs[:, k], linestyle=["-", "--", "-."][i % 3], label=f" {title}")
        plot.plot(X, targets[:, k], "k|", alpha=0.4)
        plot.set(xlim=limits[0], ylim=heights, ylabel=f"P({classes[k]} | {features[0]})")
    plot.set(xlabel=features[0])
    if truth is not None or fits:
        plots[0, 0].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure`;

export const MAP_OF_OUTPUTS = `def shade(plot, outputs):
    """The colour of the class with the largest output, the deeper the larger that is. A gap stays white."""
    largest, even = np.nan_to_num(outputs.max(axis=1)), 1 / len(classes)
    colours = np.array(plt.cm.tab10.colors)[outputs.argmax(axis=1)]
    depth = 0.5 * np.clip((largest - even) / (1 - even), 0, 1)
    image = np.column_stack([colours, depth]).reshape(*mesh[0].shape, 4)
    plot.imshow(image, extent=[*limits[0], *limits[1]], origin="lower", aspect="auto")


def boundary(plot, outputs, **style):
    """Where the largest output changes hands."""
    for k in range(1, len(classes)):
        lead = (outputs[:, k] - np.delete(outputs, k, axis=1).max(axis=1)).reshape(mesh[0].shape)
        if (lead > 0).any() and (lead < 0).any():
            plot.contour(*mesh, lead, levels=[0], **style)`;

/** It needs the `shade` and `boundary` of one kind of map. */
export const DRAW_PLANE = `def draw():
    """A map for each fit, with its boundary as a thin line and the Bayes boundary as a grey band."""
    maps = {"Exact posterior": truth, **fits} if truth is not None else fits or {"": None}
    across = min(len(maps), 3)
    down = -(-len(maps) // across)
    figure = plt.figure(figsize=(4 * across + 0.5, 3.8 * down + 0.5), layout="constrained")
    for i, (title, outputs) in enumerate(maps.items()):
        plot = figure.add_subplot(down, across, i + 1, title=title, xlabel=features[0], ylabel=features[1])
        if outputs is not None:
            shade(plot, outputs)
        if truth is not None:
            boundary(plot, truth, colors="0.7", linewidths=4)
        if outputs is not None and outputs is not truth:
            boundary(plot, outputs, colors="black", linewidths=1)
        for k, name in enumerate(classes):
            plot.plot(*X[y == k].T, "o^sDv"[k], markersize=3, label=f" {name}")
        plot.set(xlim=limits[0], ylim=limits[1])
    figure.legend(handles=plot.lines, loc="outside upper center", ncols=len(plot.lines), frameon=False)
    return figure`;
