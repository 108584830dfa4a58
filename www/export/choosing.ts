// The Python that works out each fit's choices from the losses, and draws them.

export const CHOOSE = `def choose(outputs):
    """The choice with the least expected loss: the first of any that tie, and -1 in a gap."""
    expected = outputs @ loss
    return np.where(np.isnan(expected).any(axis=1), -1, expected.argmin(axis=1))


def tint(choice):
    """The colour of the class that is chosen, grey for "don't know", and none in a gap."""
    colours = [(*rgb, 0.35) for rgb in [*plt.cm.tab10.colors[: len(classes)], (0.4, 0.4, 0.4)]]
    return np.array([*colours, (1, 1, 1, 0)])[choice]`;

export const CHOICES_ON_LINE = `def shares(outputs):
    """Each output's share of their sum, which is what the threshold is held against."""
    total = outputs.sum(axis=1, keepdims=True)
    return outputs / np.where(total > 0, total, np.nan)


def draw_threshold(plot):
    """Of two classes, the output above which the one on show is chosen, and the band of "don't know"."""
    other = 1 - shown
    false_alarm, miss = loss[other, shown] - loss[other, other], loss[shown, other] - loss[shown, shown]
    if min(false_alarm, miss) >= 0 and false_alarm + miss > 0:
        threshold = false_alarm / (false_alarm + miss)
        plot.axhline(threshold, color="black", linestyle=":", label=f" threshold {threshold:.3g}")
    p = np.linspace(0, 1, 10001)
    doubted = p[choose(np.outer(p, np.eye(2)[shown]) + np.outer(1 - p, np.eye(2)[other])) == 2]
    if len(doubted):
        plot.axhspan(doubted[0], doubted[-1], color=tint(2), alpha=0.15, linewidth=0)


def draw_choices(figure):
    """Above the plots, a strip for each fit that shows what it says where."""
    plot = figure.axes[0]
    if len(classes) == 2:
        draw_threshold(plot)
    if choices:
        below, room = figure.get_figheight(), 0.22 * len(choices)
        total = below + room + 0.1
        figure.set_figheight(total)
        figure.get_layout_engine().set(rect=[0, 0, 1, below / total])
        over_plot = plt.matplotlib.transforms.blended_transform_factory(plot.transAxes, figure.transFigure)
        strips = plot.inset_axes([0, below / total, 1, room / total], transform=over_plot, in_layout=False)
        extent = [grid[0, 0], grid[-1, 0], len(choices) - 0.5, -0.5]
        strips.imshow(tint(np.array([*choices.values()])), extent=extent, aspect="auto", interpolation="nearest")
        strips.set(xlim=limits[0], xticks=[], yticks=range(len(choices)), yticklabels=[*choices])
        strips.yaxis.tick_right()
        for j, name in enumerate(says):
            plot.fill([], [], color=tint(j), linewidth=0, label=f" {name}")
    if plot.get_legend_handles_labels()[0]:
        plot.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure`;

export const MAP_OF_CHOICES = `def shade(plot, outputs):
    """The region of each choice. A gap stays white."""
    image = tint(choose(outputs)).reshape(*mesh[0].shape, 4)
    plot.imshow(image, extent=[*limits[0], *limits[1]], origin="lower", aspect="auto")
    if len(says) > len(classes):
        plot.plot([], [], "s", color=tint(len(classes)), label=says[-1])


def boundary(plot, outputs, **style):
    """Where the least expected loss changes hands."""
    expected = outputs @ loss
    for j in range(1, len(says)):
        lead = (np.delete(expected, j, axis=1).min(axis=1) - expected[:, j]).reshape(mesh[0].shape)
        if (lead > 0).any() and (lead < 0).any():
            plot.contour(*mesh, lead, levels=[0], **style)`;
