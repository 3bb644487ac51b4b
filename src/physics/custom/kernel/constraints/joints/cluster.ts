/** Some joints that are solved at once: (J M⁻¹ Jᵀ + γ) Δλ = target − J v − γ λ, over those of their rows that are direct. */
import { Body } from '../../dynamics/body';
import { Vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { create } from '../../memory/records';
import { firstAt, forgetFirst } from './articulation';
import { Envelope, put } from './envelope';
import { Joint, JointRow } from './joint';

@unmanaged
export class Cluster {
  /** Its range in the island's list of joints. */
  from: i32;
  to: i32;
  /** Whether it is a whole articulation, and no thread of one. */
  isWhole: bool;
  /** How many more times its set of direct rows may change in this solve. */
  changesLeft: i32;
  isFactored: bool;
  matrix: Envelope;
  /** The direct rows, each with its joint, and a number for each. */
  rows: List<JointRow>;
  owners: List<Joint>;
  solution: List<f64>;

  static create(): Cluster {
    const cluster = create<Cluster>();
    cluster.matrix = Envelope.create();
    cluster.rows = create<List<JointRow>>();
    cluster.owners = create<List<Joint>>();
    cluster.solution = create<List<f64>>();
    return cluster;
  }

  factor(joints: List<Joint>): void {
    const matrix = this.matrix;
    matrix.firsts.clear();
    this.rows.clear();
    this.owners.clear();
    for (let i = this.from; i < this.to; i++) forgetFirst(joints.at(i));
    for (let i = this.from; i < this.to; i++) {
      const joint = joints.at(i);
      const first = min(firstAt(joint.a, this.rows.length), firstAt(joint.b, this.rows.length));
      for (let k = 0; k < joint.rowCount; k++) {
        if (!joint.row(k).isDirect) continue;
        matrix.addRow(this.rows.length, first);
        this.rows.push(joint.row(k));
        this.owners.push(joint);
      }
    }
    matrix.layOut();
    for (let i = 0; i < this.rows.length; i++) this.fillRow(i);
    matrix.factor();
    this.solution.resize(matrix.size);
    this.isFactored = true;
  }

  /** Two rows are coupled through each body that they share. */
  @inline fillRow(index: i32): void {
    const row = this.rows.at(index);
    const a = this.owners.at(index).a;
    const b = this.owners.at(index).b;
    const entries = this.matrix.row(index);
    for (let j = this.matrix.firstOf(index); j < index; j++) {
      const owner = this.owners.at(j);
      const other = this.rows.at(j);
      let entry: f64 = 0;
      if (owner.a === a) entry += coupling(a, row, row.angularA, other, other.responseA);
      else if (owner.b === a) entry -= coupling(a, row, row.angularA, other, other.responseB);
      if (owner.b === b) entry += coupling(b, row, row.angularB, other, other.responseB);
      else if (owner.a === b) entry -= coupling(b, row, row.angularB, other, other.responseA);
      put(entries, 2 * j, entry);
    }
    put(entries, 2 * index, row.inverseMass + row.softness);
  }
}

/** @inline */
function coupling(body: Body, row: JointRow, angular: Vec3, other: JointRow, response: Vec3): f64 {
  return body.inverseMass * row.linear.dot(other.linear) + angular.dot(response);
}
