//! A kernel fit's weights, and the selected kernel's value at each point.

use crate::common::assert_close;
use crate::driver::Driver;
use posterior_lab::handle::Handle;
use posterior_lab::plot::Mark;
use serde_json::json;

fn with_kernels(centers: &[f64]) -> Driver {
    Driver::open(json!({"n": 40, "fits": [{"method": "logistic"}, {"method": "kernels", "centers": centers}]}))
}

fn weight(lab: &Driver, index: usize) -> Option<String> {
    lab.0.fields(Handle::Center { fit: 1, index }).unwrap().weight
}

#[test]
fn one_kernel_has_the_weight_of_least_squares_until_answers_are_hidden() {
    let mut lab = with_kernels(&[1.0]);
    let sample = lab.0.results().sample().clone();
    let phi = sample.x.columns[0].iter().map(|x| (-(x - 1.0).powi(2) / 0.2).exp());
    let hits: f64 = phi.clone().zip(&sample.y).map(|(phi, &y)| phi * f64::from(y)).sum();
    let exact = hits / phi.map(|phi| phi * phi).sum::<f64>();
    assert_close(weight(&lab, 0).unwrap().parse().unwrap(), exact, 0.005);

    lab.act(json!({"hideAnswers": {"hidden": true}})).unwrap();
    assert_eq!(weight(&lab, 0), None);
}

#[test]
fn the_formula_lists_the_weights_in_the_order_of_the_centers() {
    let mut lab = with_kernels(&[2.0, -1.0, 0.5]);
    lab.act(json!({"selectFit": {"fit": 1}})).unwrap();
    let listed = [0, 1, 2].map(|index| weight(&lab, index).unwrap()).join(", ");
    let formula = &serde_json::to_value(lab.0.readout()).unwrap()["fits"][1]["formula"];
    assert!(formula.as_str().unwrap().ends_with(&format!("w = ({listed})")), "{formula}");
}

#[test]
fn a_clicked_kernel_shows_its_value_at_each_point() {
    let mut lab = with_kernels(&[-1.0, 1.0]);
    lab.click(lab.handle("Kernel center 2"));
    assert!(lab.texts().contains(&"φ₂(xᵢ)".into()));

    let layout = lab.0.layout();
    let panels = layout.panels().unwrap();
    let marks = lab.marks();
    for &x in lab.0.results().sample().x.columns[0].iter().filter(|x| (-4.0..5.0).contains(*x)) {
        let wanted = [panels.x.pixel(x), panels.rows[0].y.pixel((-(x - 1.0).powi(2) / 0.2).exp())];
        let is_there = |at: &[f64; 2]| posterior_lab::plot::distance(*at, wanted) < 1e-6;
        let marks_it = |mark: &Mark| matches!(mark, Mark::Markers { centers, .. } if centers.iter().any(is_there));
        assert!(marks.iter().any(marks_it), "{x}");
    }
    lab.click(lab.handle("Kernel center 2"));
    assert_eq!(lab.0.scene().view.kernel, None);
}

#[test]
fn the_selection_follows_a_drag_ends_with_its_fit_and_is_no_step_of_undo() {
    let mut lab = with_kernels(&[-1.0, 1.0]);
    let drag_first = |lab: &mut Driver| {
        let [x, y] = lab.handle("Kernel center 1");
        lab.drag([x, y], [x - 20.0, y]);
        lab.0.scene().view.kernel
    };
    lab.click(lab.handle("Kernel center 2"));
    assert_eq!(serde_json::to_value(lab.0.readout()).unwrap()["canUndo"], false);
    assert_eq!(drag_first(&mut lab), Some(0));
    lab.act(json!({"selectFit": {"fit": 0}})).unwrap();
    assert_eq!(drag_first(&mut lab), None);
}

#[test]
fn a_selected_kernel_stays_selected_until_it_is_itself_removed() {
    let mut lab = with_kernels(&[-1.0, 0.0, 1.0, 2.0]);
    lab.click(lab.handle("Kernel center 3"));
    for (index, selected) in [(3, Some(2)), (0, Some(1)), (1, None)] {
        lab.act(json!({"remove": {"handle": {"kind": "center", "fit": 1, "index": index}}})).unwrap();
        assert_eq!(lab.0.scene().view.kernel, selected);
    }
}
